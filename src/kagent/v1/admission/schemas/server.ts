import * as z from "zod";
import { listAt, textAt, type Fields } from "../../../../model/values.js";
import { flag } from "../../../admission/fields.js";
import { broken, unconfirmed, withRules, wrongFormat, type SchemaProblem } from "../../../admission/schema-problem.js";
import { Header } from "../../../v0/admission/schemas/common.js";
import { RemoteServerSpec, tlsNeedsHttps } from "../../../v0/admission/schemas/servers.js";
import { ActorJwt, atMostOne, exactlyOne, RESERVED_HEADER, VerifyOnlyTls } from "./common.js";

function headerProblems(spec: Fields): SchemaProblem[] {
  const sender = spec.tokenPassthrough === true ? "tokenPassthrough" : spec.actorJwt ? "actorJwt" : undefined;
  return listAt(spec, "headersFrom").flatMap((header, index): SchemaProblem[] => {
    const [name, keys] = [textAt(header, "name"), ["headersFrom", index, "name"]];
    if (sender && name.toLowerCase() === "authorization")
      return [broken(keys, { type: "authorization-taken", by: sender })];
    return textAt(header, "valueFrom", "type") === "Secret" && RESERVED_HEADER.test(name)
      ? [unconfirmed(wrongFormat(keys, "free-header"))]
      : [];
  });
}

function durationsArePositive(spec: Fields): SchemaProblem[] {
  return ["timeout", "sseReadTimeout"]
    .filter((name) => typeof spec[name] === "string" && !/^(?!-).*[1-9]/.test(spec[name]))
    .map((name) => unconfirmed(wrongFormat([name], "positive-duration")));
}

const ServerHeader = withRules(
  z.strictObject({ ...Header.shape, name: z.string().max(256) }),
  exactlyOne("valueFrom", "value"),
);

export const V1ServerSchema = withRules(
  z.strictObject({
    ...RemoteServerSpec.shape,
    headersFrom: z.array(ServerHeader).max(64).optional(),
    tls: VerifyOnlyTls.optional(),
    tokenPassthrough: flag,
    actorJwt: ActorJwt.optional(),
  }),
  tlsNeedsHttps,
  atMostOne("tokenPassthrough", "actorJwt"),
  headerProblems,
  durationsArePositive,
);
