import { randomUUID, verify } from "node:crypto";
import { demand, found, Refusal } from "./refusal.js";

const covers = (held, needed) => held === "write" || held === needed;

export function mintToken(github, installationId, { permissions = github.app.permissions, repository_ids }) {
  for (const [name, level] of Object.entries(permissions)) {
    demand(covers(github.app.permissions[name], level), `the App lacks ${name}: ${level}`);
  }
  const token = `ghs_${github.app.id}_${randomUUID()}`;
  github.tokens.set(token, { installationId, permissions, repositoryIds: repository_ids });
  return token;
}

export function requireApp({ app }, jwt) {
  const [header, claims = "", signature = ""] = jwt.split(".");
  const signed = verify(
    "sha256",
    Buffer.from(`${header}.${claims}`),
    app.publicKey,
    Buffer.from(signature, "base64url"),
  );
  const { iss, exp } = signed ? JSON.parse(Buffer.from(claims, "base64url").toString()) : {};
  if (Number(iss) !== app.id || exp * 1000 < Date.now())
    throw new Refusal(401, "A JSON web token could not be decoded");
}

export function requireToken(github, token) {
  if (!github.tokens.has(token)) throw new Refusal(401, "Bad credentials");
}

/** The repository, if the token may use it as `needs` says, such as "checks:write". */
export function requireAccess(github, token, fullName, needs) {
  requireToken(github, token);
  const grant = github.tokens.get(token);
  const repository = found(github.repositories.get(fullName));
  found(
    repository.installationId === grant.installationId &&
      (grant.repositoryIds?.includes(repository.id) ?? true),
  );
  const [name, level] = needs.split(":");
  if (!covers(grant.permissions[name], level))
    throw new Refusal(403, "Resource not accessible by integration");
  return repository;
}
