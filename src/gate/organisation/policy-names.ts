import { repeats } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";

const NAME = /^[\w-]+\/(?!\.\.?$)[\w.-]+$/;

function ownerOf(name: string): string {
  return name.slice(0, name.indexOf("/")).toLowerCase();
}

/** The names in `POLICY_REPOSITORY`. One that is mistyped must stop us, or its owner would go without a policy. */
export function parsePolicyNames(text = ""): string[] {
  const names = text.trim() ? text.split(",").map((name) => name.trim()) : [];
  if (!names.every((name) => NAME.test(name) && !name.endsWith(".git")))
    throw new InputError(
      "POLICY_REPOSITORY must be OWNER/NAME, with commas between those of several owners.",
    );
  if (repeats(names, ownerOf).length > 0)
    throw new InputError("POLICY_REPOSITORY must name one repository for each owner.");
  return names;
}

export function policyNameFor(names: readonly string[], owner: string): string | undefined {
  return names.find((name) => ownerOf(name) === owner.toLowerCase());
}
