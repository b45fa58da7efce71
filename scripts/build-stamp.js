// Tells whether dist/ is what a build would make now. It goes by content, since a checkout changes files' times.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const STAMP = ".cache/build-stamp";
const INPUTS = [
  "src",
  "rules",
  "scripts",
  "examples",
  "tsconfig.json",
  "package.json",
  "package-lock.json",
  // npm's record of what is installed.
  "node_modules/.package-lock.json",
];

function filesIn(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

function digestOf(root, names) {
  // The bytecode in dist/ suits one build of Node.
  const hash = createHash("sha256").update(`${process.version} ${process.arch}`);
  for (const file of names.flatMap((name) => filesIn(join(root, name)))) {
    const bytes = readFileSync(file);
    hash.update(`\0${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}

const stampOf = (root, inputs) => `${inputs} ${digestOf(root, ["dist"])}\n`;

/** Whether both the inputs and dist/ are as the last build that succeeded left them. */
export function isBuilt(root, inputs = digestOf(root, INPUTS)) {
  const path = join(root, STAMP);
  return existsSync(path) && readFileSync(path, "utf8") === stampOf(root, inputs);
}

export function buildIfStale(root, build) {
  const path = join(root, STAMP);
  // Taken first, so that an edit during the build leaves it stale.
  const inputs = digestOf(root, INPUTS);
  if (isBuilt(root, inputs)) return;
  build();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, stampOf(root, inputs));
}
