import * as z from "zod";
import { textAt, type Fields } from "../../../../model/values.js";
import { core } from "../../../admission/core-types.js";
import { integer, LocalReference, text, textMap, texts } from "../../../admission/fields.js";
import { broken, exclusive, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";
import { AllowedNamespaces, Header, POD_FIELDS, ServiceAccountConfig, Tls } from "./common.js";

export function tlsNeedsHttps(spec: Fields): SchemaProblem[] {
  return spec.tls && textAt(spec, "url").startsWith("http://")
    ? [
        broken(["tls"], "tls-needs-https"),
      ]
    : [];
}

function ownCaStaysInNamespace(spec: Fields): SchemaProblem[] {
  const shared = ["All", "Selector"].includes(textAt(spec, "allowedNamespaces", "from"));
  return shared && textAt(spec, "tls", "caCertSecretRef")
    ? [
        broken(["tls", "caCertSecretRef"], "ca-secret-not-shareable"),
      ]
    : [];
}

export const RemoteServerSpec = withRules(
  z.strictObject({
    description: z.string(),
    url: z.string().min(1),
    protocol: z.enum(["SSE", "STREAMABLE_HTTP"]).default("STREAMABLE_HTTP"),
    allowedNamespaces: AllowedNamespaces.optional(),
    headersFrom: z.array(Header).optional(),
    sseReadTimeout: text,
    terminateOnClose: z.boolean().default(true),
    timeout: z.string().default("30s"),
    tls: Tls.optional(),
  }),
  tlsNeedsHttps,
  ownCaStaysInNamespace,
);

const imagePullPolicy = z.enum(["Always", "Never", "IfNotPresent"]).optional();

const Deployment = withRules(
  z.strictObject({
    ...POD_FIELDS,
    image: text,
    imagePullPolicy,
    cmd: text,
    args: texts,
    env: textMap,
    port: z.int().default(3000),
    replicas: z.int().default(1),
    configMapRefs: z.array(LocalReference).optional(),
    secretRefs: z.array(LocalReference).optional(),
    initContainer: z
      .strictObject({
        image: text,
        imagePullPolicy,
        resources: POD_FIELDS.resources,
        securityContext: POD_FIELDS.securityContext,
      })
      .optional(),
    serviceAccount: ServiceAccountConfig.optional(),
    sidecars: z.array(core("Container")).optional(),
  }),
  exclusive("serviceAccountName", "serviceAccount"),
);

const HttpTransport = z.strictObject({
  path: text,
  targetPort: integer,
  tls: z.strictObject({ insecureSkipVerify: z.boolean().default(false), secretRef: text }).optional(),
});

export const HostedServerSpec = z.strictObject({
  deployment: Deployment,
  transportType: z.enum(["stdio", "http"]).optional(),
  httpTransport: HttpTransport.optional(),
  stdioTransport: z.strictObject({}).optional(),
  timeout: z.string().default("30s"),
});
