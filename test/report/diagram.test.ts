import { expect, test } from "vitest";
import { diagram } from "../../src/report/diagram.js";
import { agent, diff, remote, subAgent, tools } from "../support/manifests.js";

const lines = (base, head) => diagram(diff(base, head).changes)[0]?.value.split("\n  ");
const helper = (server = {}) => agent("helper", { tools: [tools("crm", ["get_a"], server)] });

test("a new link and a token that leaves the cluster are drawn", () => {
  const crm = remote("crm", { url: "https://crm.example.net" });
  expect(
    lines(
      [helper(), agent("desk"), crm],
      [helper({ allowedHeaders: ["Authorization"] }), agent("desk", { tools: [subAgent("helper")] }), crm],
    ),
  ).toEqual([
    "flowchart LR",
    'n0["helper"]',
    'n1{{"outside, crm.example.net"}}',
    'n2["desk"]',
    `n0 ==>|"caller's token"| n1`,
    'n2 ==>|"delegates"| n0',
  ]);
});

test("a change of tools alone has no diagram", () => {
  expect(lines([agent("helper")], [helper()])).toBeUndefined();
});

test("a name cannot add a node or a link", () => {
  expect(lines([agent("desk")], [agent("desk", { tools: [subAgent('x"]\nclick n0 "http:<b>')] })])[2]).toBe(
    'n1["x???click n0 ?http??b?"]',
  );
});
