import { describe, expect, it } from "vitest";
import { leafPaths, withValue } from "../support/arbitrary.js";
import { SALES, stack } from "../support/dependencies.js";
import { diff, rows } from "../support/manifests.js";

const STACKS = { crm: stack("crm"), shop: stack("shop") };
const FILES = Object.fromEntries([
  ["agents.yaml", SALES],
  ...Object.entries(STACKS).flatMap(([id, parts]) =>
    Object.entries(parts).map(([part, manifest]) => [`${id}/${part}.yaml`, manifest]),
  ),
]);

const another = (value) =>
  typeof value === "string" ? `x${value}` : typeof value === "number" ? value + 1 : !value;

function inParent(manifest, path, change) {
  return withValue({ manifest }, ["manifest", ...path.slice(0, -1)], change).manifest;
}

/** Each leaf changed, removed, and given a new neighbour. */
function mutations(manifest) {
  const paths = leafPaths(manifest).filter(([key]) => !["apiVersion", "kind", "metadata"].includes(key));
  return new Map(
    paths.flatMap((path) => {
      const key = path.at(-1);
      const without = (parent) =>
        Array.isArray(parent) ? parent.toSpliced(Number(key), 1) : { ...parent, [key]: undefined };
      const withMore = (parent) => (Array.isArray(parent) ? [...parent, "more"] : { ...parent, more: "yes" });
      return [
        [`change ${path.join(".")}`, withValue(manifest, path, another)],
        [`remove ${path.join(".")}`, inParent(manifest, path, without)],
        [`add ${path.slice(0, -1).join(".")}`, inParent(manifest, path, withMore)],
      ];
    }),
  );
}

const changesOf = (file, manifest) => rows(diff(FILES, { ...FILES, [file]: manifest }));

/** The only mutations that may go unreported. Written apart from the catalogue, so that it is checked too. */
const HARMLESS = {
  gateway: /spec\.listeners/,
  deployment: /spec\.(replicas|selector)|resources\.limits|^add spec\.template\.metadata\.labels/,
  // When the Secret is made, or that it no longer is.
  token: /spec\.(refreshInterval|target)/,
};
/** These have a fixed set of keys, so the cluster refuses another. */
const CLOSED = /^add (|.*(\.env\.\d|configMapRef|roleRef|subjects\.\d|(parent|target)Refs\.\d))$/;

describe.each(Object.keys(STACKS.crm))("the %s", (part) => {
  it("shows every mutation that is not known to be harmless, when an agent reaches it", () => {
    const unseen = [...mutations(STACKS.crm[part])]
      .filter(([name]) => !HARMLESS[part]?.test(name) && !CLOSED.test(name))
      .filter(([, manifest]) => changesOf(`crm/${part}.yaml`, manifest).length === 0);
    expect(unseen.map(([name]) => name)).toEqual([]);
  });

  it("shows no mutation when no agent reaches it", () => {
    const seen = [...mutations(STACKS.shop[part])].flatMap(([name, manifest]) =>
      changesOf(`shop/${part}.yaml`, manifest).map((row) => `${name}: ${row}`),
    );
    expect(seen).toEqual([]);
  });
});

it("holds a policy that moves to one part of its target", () => {
  const moved = withValue(STACKS.crm.policy, ["spec", "targetRefs", 0, "sectionName"], () => "other");
  expect(changesOf("crm/policy.yaml", moved)).toEqual([
    "high setting-added spec.targetRefs[crm-backend].sectionName",
  ]);
});
