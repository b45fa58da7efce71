import { examine } from "../app/doctor/examine.js";
import type { RepositoryName } from "../app/doctor/required-check.js";
import { InputError } from "../model/errors.js";
import { visible } from "../report/plain.js";

export async function doctorCommand(name: string | undefined): Promise<void> {
  const diagnoses = await examine(process.env, name === undefined ? undefined : parseName(name));
  for (const { status, topic, found, fix } of diagnoses) {
    console.log(visible(`${status.padEnd(4)}  ${topic}: ${found}`));
    if (fix) console.log(`      ${visible(fix)}`);
  }
  process.exitCode = diagnoses.some(({ status }) => status === "fail") ? 1 : 0;
}

function parseName(name: string): RepositoryName {
  const [, owner, repo] = /^([\w-]+)\/(?!\.\.?$)([\w.-]+)$/.exec(name) ?? [];
  if (!owner || !repo) throw new InputError("Name the repository as OWNER/REPO.");
  return { owner, repo };
}
