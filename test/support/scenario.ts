import { readFileSync } from "node:fs";
import { memoryTree } from "../../src/tree/memory-tree.js";
import { readText } from "../../src/tree/tree.js";

// A scenario is a pull request in one file. test/fixtures/scenarios/README.md gives the format.

export function readScenario(file) {
  const [title, ...pieces] = readFileSync(file, "utf8").split(/^-- (.+) --\n/m);
  const files = pieces.flatMap((name, index) => (index % 2 === 0 ? [[name, pieces[index + 1]]] : []));
  const under = (...folders) =>
    memoryTree(
      Object.fromEntries(
        files.flatMap(([path, text]) =>
          folders
            .filter((folder) => path.startsWith(`${folder}/`))
            .map((folder) => [path.slice(folder.length + 1), text]),
        ),
      ),
    );
  const expected = JSON.parse(Object.fromEntries(files)["expect.json"]);
  const policy = under("policy");
  const linked = new Set(files.flatMap(([path]) => /^with\/([^/]+\/[^/]+)\//.exec(path)?.[1] ?? []));
  return {
    title: title.trim(),
    base: under("base", "both"),
    head: under("head", "both"),
    organisation: {
      repository: expected.repository,
      policy: policy.entries.size > 0 ? { name: "acme/agent-policy", tree: policy } : undefined,
      linked: [...linked].map((name) => ({ name, tree: under(`with/${name}`) })),
    },
    expected,
  };
}

const TRANSFORMS =
  /^\s*(patches\w*|components|\w+Generator|replacements|configurations|name(Prefix|Suffix)|common(Labels|Annotations)):/m;

/** The programs without which a tree cannot be built. Following `resources` and `namespace` takes none. */
export function programsFor(tree) {
  const paths = [...tree.entries.keys()];
  return [
    ...(paths.some((path) => /(^|\/)Chart\.yaml$/.test(path)) ? ["helm"] : []),
    ...(paths.some((path) => TRANSFORMS.test(readText(tree, path))) ? ["kustomize"] : []),
  ];
}

/** Each way in which a JSON report differs from what the scenario expects. */
export function mismatches(report, expected) {
  const { verdict, risk, changes = [], findings = [], noChanges = [], noFindings = [] } = expected;
  const wrong = (key, wanted) =>
    wanted && !anyOf(wanted).includes(report[key]) ? [`${key} is ${report[key]}, not ${wanted}`] : [];
  const missing = (entries, patterns) =>
    patterns
      .filter((pattern) => !entries.some((entry) => fits(entry, pattern)))
      .map((pattern) => `missing: ${JSON.stringify(pattern)}`);
  const unwanted = (entries, patterns) =>
    entries
      .filter((entry) => patterns.some((pattern) => fits(entry, pattern)))
      .map((entry) => `unwanted: ${JSON.stringify(entry)}`);
  return [
    ...wrong("verdict", verdict),
    ...wrong("risk", risk),
    ...missing(report.changes, changes),
    ...missing(report.findings, findings),
    ...unwanted(report.changes, noChanges),
    ...unwanted(report.findings, noFindings),
  ];
}

const anyOf = (wanted) => [wanted].flat();

function fits(entry, pattern) {
  const names = (subjects, wanted) =>
    anyOf(wanted).some((name) => subjects.some((subject) => subject?.endsWith(`/${name}`)));
  return Object.entries(pattern).every(([key, wanted]) => {
    switch (key) {
      case "subject":
        return names([entry.subject], wanted);
      case "touches":
        return names([entry.subject, ...(entry.affects ?? [])], wanted);
      case "via":
        return names(entry.via ?? [], wanted);
      case "environment":
        return anyOf(wanted).some((word) => entry.environments.some((name) => name.includes(word)));
      case "path":
      case "line":
        return anyOf(wanted).includes(entry.location[key]);
      case "repository":
        return anyOf(wanted).includes(entry.location.repository);
      case "approver":
        return anyOf(wanted).every((name) => entry.approvals.some(({ from }) => from.includes(name)));
      case "waived":
        return Boolean(entry.waived) === wanted;
      case "says": {
        const said = [entry.summary, entry.message, entry.fix].join(" ").toLowerCase();
        return anyOf(wanted).every((word) => said.includes(word.toLowerCase()));
      }
      default:
        return anyOf(wanted).includes(entry[key]);
    }
  });
}
