import { Readable } from "node:stream";
import { format } from "node:util";
import { vi } from "vitest";
import { runCommand } from "../../src/cli/program.js";

/**
 * Runs `kagent-review` in this process, which spares a start of Node and of the engine.
 * It borrows the process's folder and streams, so await each run before the next.
 */
export async function kagentReview(args, { cwd = ".", input = "" } = {}) {
  const output = { stdout: "", stderr: "" };
  const writeTo = (stream) => (text, done) => {
    output[stream] += text;
    done?.();
    return true;
  };
  const logTo =
    (stream) =>
    (...parts) =>
      writeTo(stream)(`${format(...parts)}\n`);
  const folder = process.cwd();
  process.chdir(cwd);
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
    vi.spyOn(process.stdout, "write").mockImplementation(writeTo("stdout")),
    vi.spyOn(process.stderr, "write").mockImplementation(writeTo("stderr")),
    vi.spyOn(console, "log").mockImplementation(logTo("stdout")),
    vi.spyOn(console, "error").mockImplementation(logTo("stderr")),
  ];
  try {
    await runCommand(args);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = undefined;
    process.chdir(folder);
  }
}
