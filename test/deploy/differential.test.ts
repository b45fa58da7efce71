import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { newCache } from "../../src/review/cache.js";
import { baseConfigsOf } from "../../src/review/base-config.js";
import { modelTrees } from "../../src/review/models.js";
import { agent, configMap, model, NOW, remote, tree, yaml } from "../support/manifests.js";
import { needs, setVariables } from "../support/programs.js";
import { aFolder } from "../tree/folders.js";

const LOCAL = "config.kubernetes.io/local-config";
const MAKERS = { agent, model, remote, configMap: (id) => configMap(id, { prompt: "Be brief." }) };
const list = (items) => ({ apiVersion: "v1", kind: "List", items });
const FORMS = {
  "documents.yaml": yaml,
  "documents.yml": (objects) => `# A comment\n---\n${yaml(objects)}---\n`,
  "documents.txt": yaml,
  "list.yaml": (objects) => yaml(list(objects)),
  "list.json": (objects) => JSON.stringify(objects.length === 1 ? objects[0] : list(objects)),
  "folder/documents.yaml": yaml,
};

const aNamespace = fc.constantFrom("", "", "team", "prod");
const anObject = fc.record({
  make: fc.constantFrom(...Object.keys(MAKERS)),
  namespace: aNamespace,
  local: fc.constantFrom(undefined, undefined, undefined, "true", "false"),
});
const aFile = fc.record({
  form: fc.constantFrom(...Object.keys(FORMS)),
  objects: fc.array(anObject, { minLength: 1, maxLength: 3 }),
});
const aLayer = (depth) =>
  fc.record({
    name: fc.constantFrom("kustomization.yaml", "kustomization.yml", "Kustomization"),
    typed: fc.boolean(),
    namespace: aNamespace,
    files: fc.array(aFile, { maxLength: 2 }),
    below: depth === 0 ? fc.constant([]) : fc.array(aReference(depth - 1), { maxLength: 2 }),
  });
const aReference = (depth) =>
  fc.record({
    field: fc.constantFrom("resources", "bases"),
    spelling: fc.constantFrom("NAME", "./NAME/", "../NAME"),
    layer: aLayer(depth),
  });

/** The files of a layout whose top is the folder `top`. Every object has a name of its own. */
function layOut(top) {
  const files = {};
  let serial = 0;
  const build = ({ make, namespace, local }) => {
    const made = MAKERS[make](`${namespace}/object-${serial++}`);
    return local ? { ...made, metadata: { ...made.metadata, annotations: { [LOCAL]: local } } } : made;
  };
  const place = (folder, layer) => {
    const lists = { resources: [] };
    for (const { form, objects } of layer.files) {
      const path = `${serial++}-${form}`;
      files[join(folder, path)] = FORMS[form](objects.map(build));
      lists.resources.push(path);
    }
    for (const { field, spelling, layer: lower } of layer.below) {
      const path = spelling.replace("NAME", `layer-${serial++}`);
      (lists[field] ??= []).push(path);
      place(join(folder, path), lower);
    }
    files[join(folder, layer.name)] = yaml({
      ...(layer.typed && { apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization" }),
      ...(layer.namespace && { namespace: layer.namespace }),
      ...lists,
    });
  };
  const anchor = { form: "documents.yaml", objects: [{ make: "agent", namespace: "" }] };
  place("apps/of/ours/top", { ...top, files: [anchor, ...top.files] });
  return files;
}

const bySubject = (bodies) =>
  bodies
    .map((body) => [`${body.kind}/${body.metadata.namespace}/${body.metadata.name}`, body])
    .sort(([a], [b]) => a.localeCompare(b));
const inNamespace = (body, namespace) => ({
  ...body,
  metadata: { ...body.metadata, namespace: namespace || "kagent" },
});

function built(files, PATH) {
  const folder = join(aFolder(files).root, "apps/of/ours/top");
  const output = execFileSync("kustomize", ["build", folder], {
    env: { PATH },
    encoding: "utf8",
    stdio: "pipe",
  });
  const bodies = parseAllDocuments(output).map((document) => document.toJS());
  return bySubject(bodies.map((body) => inNamespace(body, body.metadata.namespace)));
}

function followed(files) {
  const [head, cache] = [tree(files), newCache()];
  const { environments } = modelTrees(undefined, head, baseConfigsOf(head, {}, NOW, cache).own, {
    cache,
  }).head;
  const objects = environments.flatMap(({ environment }) => environment.objects);
  return bySubject(objects.map(({ body, namespace }) => inNamespace(body, namespace)));
}

test.skipIf(needs("kustomize"))("what we follow with no program equals kustomize build", () => {
  const { PATH } = process.env;
  // Or the test could compare kustomize with itself.
  setVariables({ PATH: aFolder().root });
  fc.assert(
    fc.property(aLayer(2), (top) => {
      const files = layOut(top);
      expect(followed(files)).toEqual(built(files, PATH));
    }),
    { seed: 1, numRuns: 60 },
  );
});
