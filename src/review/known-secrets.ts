import type { Difference } from "../capabilities/changes/difference.js";
import type { Scene } from "../capabilities/scene.js";
import type { ProblemText } from "../describe/problems/wording.js";
import type { Problem } from "../model/problem.js";
import { hide, secretsIn } from "../model/secrets.js";
import type { Subject } from "../model/subject.js";

// An edit can take away what marks a value as secret, such as the `--token` before it. The other side still tells.

function secretsOf(scenes: readonly Scene[], subject: Subject | null): string[] {
  return scenes.flatMap(({ cluster: { queries, objects } }) =>
    queries.remember("secrets", subject ?? "", (own) => secretsIn(objects.get(own)?.body)),
  );
}

export function changeWithoutSecrets(scenes: readonly Scene[], change: Difference): Difference {
  // A tool's name must show, even if a variable is set to it.
  const secrets = change.tool ? [] : secretsOf(scenes, change.subject);
  if (secrets.length === 0) return change;
  const texts = (["item", "summary", "what", "before", "after", "diff"] as const).map((field) => {
    const text = change[field];
    return [field, text && hide(text, secrets)] as const;
  });
  return { ...change, ...Object.fromEntries(texts) };
}

export function problemWithoutSecrets<Found extends Problem & ProblemText>(
  scenes: readonly Scene[],
  problem: Found,
): Found {
  const secrets = secretsOf(scenes, problem.subject);
  if (secrets.length === 0) return problem;
  return { ...problem, message: hide(problem.message, secrets), fix: hide(problem.fix, secrets) };
}
