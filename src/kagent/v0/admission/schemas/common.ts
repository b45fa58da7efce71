import * as z from "zod";
import type { Fields } from "../../../../model/values.js";
import { core } from "../../../admission/core-types.js";
import { LocalReference, text, textMap } from "../../../admission/fields.js";
import { broken, exclusive, needed, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";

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
      ? [needed("valueFrom", "header-needs-value")]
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
          needed("selector", "selector-needed"),
        ]
      : [],
);

function trustProblems({ caCertSecretRef, caCertSecretKey, disableSystemCAs, disableVerify }: Fields): SchemaProblem[] {
  const problems: SchemaProblem[] = [];
  if (caCertSecretKey && !caCertSecretRef)
    problems.push(
      needed("caCertSecretRef", "ca-key-needs-secret"),
    );
  if (caCertSecretRef && !caCertSecretKey)
    problems.push(
      needed("caCertSecretKey", "ca-secret-needs-key"),
    );
  if (disableSystemCAs === true && !disableVerify && !caCertSecretRef)
    problems.push(
      broken(["disableSystemCAs"], "no-ca-trusted"),
    );
  return problems;
}

export const Tls = withRules(
  z.strictObject({
    caCertSecretRef: text,
    caCertSecretKey: text,
    disableSystemCAs: z.boolean().default(false),
    disableVerify: z.boolean().default(false),
  }),
  trustProblems,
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
