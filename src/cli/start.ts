import { InputError } from "../model/errors.js";
import { fail, runCommand } from "./program.js";

// A reader that has seen enough, such as `head`, closes the pipe. The verdict stands.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(new InputError(`Cannot write the report: ${error.message}`));
});

// By now a slow pipe has taken all of the output. Left to end by itself, Node would first free its whole heap.
process.on("beforeExit", () => process.exit());

void runCommand(process.argv.slice(2));
