import { readFileSync } from "node:fs";
import Ajv from "ajv";

const checkers = new Map();

/** Gives `(route, call) => problems`, by the description at GITHUB_OPENAPI. Outside CI that is optional. */
export function loadRequestChecker({ GITHUB_OPENAPI: path, CI } = process.env) {
  if (!path && CI)
    throw new Error("With CI set, GITHUB_OPENAPI must name GitHub's API description. Use .ci/run.");
  if (!path) return () => [];
  if (!checkers.has(path)) checkers.set(path, requestChecker(JSON.parse(readFileSync(path, "utf8"))));
  return checkers.get(path);
}

function requestChecker(description) {
  const options = { strict: false, validateFormats: false };
  const forBodies = new Ajv(options);
  const forUrls = new Ajv({ ...options, coerceTypes: true });
  const compiled = new Map();

  const inline = (value) =>
    JSON.parse(JSON.stringify(value), (_key, item) =>
      item?.$ref
        ? inline(
            item.$ref
              .split("/")
              .slice(1)
              .reduce((node, key) => node[key], description),
          )
        : item,
    );

  function compile(route) {
    const [method, path] = route.split(" ");
    const operation = description.paths[path]?.[method.toLowerCase()];
    if (!operation) throw new Error(`GitHub has no ${route}`);
    const parameters = inline(operation.parameters ?? []);
    const properties = Object.fromEntries(parameters.map(({ name, schema }) => [name, schema]));
    const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
    const body = inline(operation.requestBody?.content["application/json"].schema ?? {});
    // GitHub ignores a misspelt field, which is worse than refusing it.
    if (body.properties) body.additionalProperties = false;
    // Ajv does not read OpenAPI's `discriminator`, and the `oneOf` beside it says the same.
    delete body.discriminator;
    return {
      url: forUrls.compile({ type: "object", properties, required, additionalProperties: false }),
      body: forBodies.compile(body),
    };
  }

  return (route, { params, query, body = {} }) => {
    if (!compiled.has(route)) compiled.set(route, compile(route));
    const validate = compiled.get(route);
    validate.url({ ...params, ...query });
    validate.body(body);
    const errors = [...(validate.url.errors ?? []), ...(validate.body.errors ?? [])];
    return errors.map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`);
  };
}
