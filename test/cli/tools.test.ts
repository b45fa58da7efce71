import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kagentReview } from "../support/command.js";
import { agent, PLATFORM, remote, tools, yaml } from "../support/manifests.js";
import { listPath } from "../support/tool-lists.js";
import { aFolder } from "../tree/folders.js";

const PATH = listPath("team/crm");
const [A, B] = [
  { name: "a", description: "First" },
  { description: "Second", name: "b" },
];
const SAVED = `${JSON.stringify({ tools: [A, { name: "b", description: "Second" }] }, null, 2)}\n`;
const reply = (result) => JSON.stringify({ jsonrpc: "2.0", id: 2, result });
const WHOLE = reply({ tools: [B, A] });
const HELLO = reply({ capabilities: { tools: {} } });
const discovered = (id, discoveredTools?) => ({ ...remote(id), status: { discoveredTools } });

async function importing(input, subject = "RemoteMCPServer/team/crm", ...more) {
  const { root } = aFolder({ [PATH]: "earlier", "reply.json": WHOLE });
  const result = await kagentReview(["tools", "import", subject, ...more, "--repo", root], {
    input,
    cwd: root,
  });
  return { ...result, saved: readFileSync(join(root, PATH), "utf8") };
}

test.each([
  ["a bare result", JSON.stringify({ tools: [B, A] }, null, 2)],
  ["a reply", WHOLE],
  ["UTF-16", Buffer.from(`\ufeff${WHOLE}\r\n`, "utf16le")],
  [
    "events after headers",
    `HTTP/1.1 200 OK\r\n\r\nid: 1\r\ndata: \r\n\r\nevent: message\r\ndata: ${WHOLE}\r\n\r\n`,
  ],
  [
    "lines among others",
    `Starting\n${HELLO}\n{"jsonrpc":"2.0","method":"notifications/message"}\n${WHOLE}\n`,
  ],
  ["all pages", `${reply({ tools: [B], nextCursor: "2" })}\n${reply({ tools: [A] })}\n`],
  ["kubectl's object", yaml(discovered("crm", [B, A]))],
  [
    "kubectl's list",
    yaml({ apiVersion: "v1", kind: "List", items: [discovered("x", [A]), discovered("crm", [B, A])] }),
  ],
])("%s gives the same sorted file", async (_, input) => {
  expect(await importing(input)).toMatchObject({ status: 0, saved: SAVED });
});

test("the built command writes the file too", () => {
  const { root } = aFolder();
  const args = ["dist/cli/main.js", "tools", "import", "team/crm", "--repo", root];
  execFileSync(process.execPath, args, { input: WHOLE, stdio: "pipe" });
  expect(readFileSync(join(root, PATH), "utf8")).toBe(SAVED);
});

test("a file may be named, and the kind left out", async () => {
  expect(await importing("", "team/crm", "reply.json")).toMatchObject({ status: 0, saved: SAVED });
  expect((await importing("", "team/crm", "none.json")).stderr).toContain("Cannot read none.json");
});

test.each([
  ["is empty", " \n"],
  ["`nextCursor`", reply({ tools: [A], nextCursor: "2" })],
  ["error reply: `No session`", '{"jsonrpc":"2.0","error":{"code":-32000,"message":"No session"}}'],
  ["no whole result", `${HELLO}\n${WHOLE.slice(0, -9)}`],
  ["no whole result", "<html>Sign in</html>"],
  ["lists no tools", reply({ tools: [] })],
  ["more than one", `${WHOLE}\n${WHOLE}`],
  ["twice", reply({ tools: [A, A] })],
  ["but not team/crm", yaml(discovered("other", [A]))],
  ["no `status.discoveredTools`", yaml(discovered("crm"))],
  ["file size limit", Buffer.alloc(17 * 1024 * 1024, " ")],
])("input is refused, and nothing lost: %s", async (cause, input) => {
  expect(await importing(input)).toMatchObject({
    status: 2,
    saved: "earlier",
    stderr: expect.stringContaining(cause),
  });
});

test.each(["crm", "../crm", "team/../../crm", "Agent/team/crm", "team/Crm"])(
  "%s names no server",
  async (subject) => {
    expect(await importing(WHOLE, subject)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("NAMESPACE/NAME"),
    });
  },
);

test("it does not write through a link", async () => {
  const [{ root }, outside] = [aFolder(), aFolder()];
  symlinkSync(outside.root, join(root, ".github"));
  const { stderr } = await kagentReview(["tools", "import", "team/crm", "--repo", root], { input: WHOLE });
  expect([stderr, readdirSync(outside.root)]).toEqual([expect.stringContaining("is a symlink"), []]);
});

test.each([
  ["team/crn", "warning: No server here is named team/crn. Did you mean team/crm?\n"],
  ["team/crm", ""],
  ["elsewhere/payments", ""],
])("a list for %s is saved, with a warning only for a near miss", async (server, stderr) => {
  const { root } = aFolder({ "crm.yaml": yaml(remote("crm")) });
  const input = JSON.stringify({ tools: [{ ...A, annotations: { readOnlyHint: true } }] });
  expect(await kagentReview(["tools", "import", server, "--repo", root], { input })).toMatchObject({
    status: 0,
    stderr,
  });
  expect(readFileSync(join(root, listPath(server)), "utf8")).toContain("First");
});

test("agents marks a tool that the saved list lacks", async () => {
  const { root } = aFolder({
    [PATH]: SAVED,
    "all.yaml": yaml([...PLATFORM, agent("helper", { tools: [tools("crm", ["a", "c"])] })]),
  });
  const { stdout } = await kagentReview(["agents", "--repo", root]);
  expect(stdout.match(/.*saved list lacks/g)).toEqual([expect.stringContaining("`c` on `crm`")]);
});
