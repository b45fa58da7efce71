import * as z from "zod";
import { textAt } from "../../../../model/values.js";
import { broken, inFormat, withRules } from "../../../admission/schema-problem.js";
import { ActorJwt, distinct, exactlyOne, RESERVED_HEADER, SecretKey } from "./common.js";

const LABEL_END = "([-a-z0-9]{0,61}[a-z0-9])?";
const PARENT = `([a-z0-9]${LABEL_END}\\.)`;
const PORT = "[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]";
const ORIGIN = new RegExp(`^https?://(\\*\\.${PARENT}+|${PARENT}*)[a-z]${LABEL_END}(:(${PORT}))?$`);

/** Flux fills in variables such as `${DOMAIN}` first, so only the text around them can be judged. */
function isOrigin(origin: string): boolean {
  return ORIGIN.test(origin.replace(/:\$\{\w+}$/, ":443").replace(/\$\{\w+}/g, "some.example"));
}

const Authentication = withRules(
  z.strictObject({
    header: z
      .string()
      .max(256)
      .regex(/^[!#$%&'*+.^_|~0-9A-Za-z-]+$/, inFormat("header-name"))
      .refine((name) => !RESERVED_HEADER.test(name), inFormat("free-header")),
    prefix: z
      .string()
      .max(256)
      // eslint-disable-next-line no-control-regex -- these are what the CRD refuses
      .regex(/^[^\x00-\x08\x0a-\x1f\x7f]*$/, inFormat("one-line"))
      .optional(),
    secretKeyRef: SecretKey.optional(),
    actorJwt: ActorJwt.optional(),
  }),
  exactlyOne("secretKeyRef", "actorJwt"),
);

const Destination = withRules(
  z.strictObject({
    origin: z.string().max(270).refine(isOrigin, inFormat("origin")),
    authentication: Authentication.optional(),
  }),
  (destination) =>
    destination.authentication !== undefined && textAt(destination, "origin").includes("*")
      ? [broken(["authentication"], "wildcard-takes-no-credential")]
      : [],
);

export const EgressPolicySchema = z.strictObject({
  destinations: distinct(z.array(Destination).min(1).max(64), "origin"),
});
