import * as z from "zod";
import type { Fields } from "../../../../model/values.js";
import { core } from "../core-types.js";
import { broken, exclusive, needed, withRules, type Fault } from "../schema-problem.js";

export const text = z.string().optional();
export const texts = z.array(z.string()).optional();
export const textMap = z.record(z.string(), z.string()).optional();
export const flag = z.boolean().optional();
export const integer = z.int().optional();
export const positive = z.int().min(1).optional();

/** What Go's `ParseRequestURI` takes: a scheme, or an absolute path. */
export const Uri = z
  .string()
  .refine(
    (uri) => /^([a-z][a-z\d+.-]*:(?!\/\/[^/?]* )|\/)/i.test(uri),
    "be a URL with a scheme, such as `https://`",
  )
  .meta({ format: "uri" });

export const LocalReference = z.strictObject({ name: z.string().default("") });
export const LocalTypedReference = z.strictObject({ name: z.string(), kind: text, apiGroup: text });
export const ServiceAccountConfig = z.strictObject({ annotations: textMap, labels: textMap });

export const ValueSource = z.strictObject({
  type: z.enum(["ConfigMap", "Secret"]),
  name: z.string().max(253),
  key: z.string().max(253),
});

export const Header = withRules(
  z.strictObject({ name: z.string(), value: text, valueFrom: ValueSource.optional() }),
  exclusive("value", "valueFrom"),
  ({ value, valueFrom }) =>
    value === undefined && valueFrom === undefined
      ? [needed("valueFrom", "a header has neither `value` nor `valueFrom`", "Add one of them.")]
      : [],
);

export const AllowedNamespaces = withRules(
  z.strictObject({
    from: z.enum(["All", "Same", "Selector"]).default("Same"),
    selector: core("LabelSelector").optional(),
  }),
  ({ from, selector }) =>
    from === "Selector" && !selector
      ? [
          needed(
            "selector",
            "`from: Selector` has no `selector`",
            "Add `selector` with the namespaces' labels.",
          ),
        ]
      : [],
);

function trustFaults({ caCertSecretRef, caCertSecretKey, disableSystemCAs, disableVerify }: Fields): Fault[] {
  const faults: Fault[] = [];
  if (caCertSecretKey && !caCertSecretRef)
    faults.push(
      needed(
        "caCertSecretRef",
        "`caCertSecretKey` has no `caCertSecretRef`",
        "Name the Secret that holds the CA.",
      ),
    );
  if (caCertSecretRef && !caCertSecretKey)
    faults.push(
      needed(
        "caCertSecretKey",
        "`caCertSecretRef` has no `caCertSecretKey`",
        "Name the key that holds the CA.",
      ),
    );
  if (disableSystemCAs === true && !disableVerify && !caCertSecretRef)
    faults.push(
      broken(
        ["disableSystemCAs"],
        "`disableSystemCAs` with no CA of its own trusts nothing",
        "Add `caCertSecretRef` and `caCertSecretKey`, or remove it.",
      ),
    );
  return faults;
}

export const Tls = withRules(
  z.strictObject({
    caCertSecretRef: text,
    caCertSecretKey: text,
    disableSystemCAs: z.boolean().default(false),
    disableVerify: z.boolean().default(false),
  }),
  trustFaults,
);

/** The pod settings that agents and MCPServers share. */
export const POD_FIELDS = {
  affinity: core("Affinity").optional(),
  annotations: textMap,
  imagePullSecrets: z.array(LocalReference).optional(),
  labels: textMap,
  nodeSelector: textMap,
  podSecurityContext: core("PodSecurityContext").optional(),
  resources: core("ResourceRequirements").optional(),
  securityContext: core("SecurityContext").optional(),
  serviceAccountName: text,
  tolerations: z.array(core("Toleration")).optional(),
  volumeMounts: z.array(core("VolumeMount")).optional(),
  volumes: z.array(core("Volume")).optional(),
};
