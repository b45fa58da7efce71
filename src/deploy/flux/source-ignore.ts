import picomatch from "picomatch";
import { lazy } from "../../model/collections.js";
import { rootOf } from "../../tree/mounts.js";
import type { Layout } from "../layout.js";
import { folderOf, isUnder, pathInside } from "../paths.js";

/** What Flux leaves out when no pattern is given. Of its list, these can hold YAML. */
const DEFAULTS = `.github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml
  codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`.split(/\s+/);

interface Pattern {
  readonly keeps: boolean;
  readonly matches: (path: string) => boolean;
}

function patternOf(folder: string, line: string): Pattern {
  const written = line.replace(/^!/, "");
  const bare = written.replace(/\/$/, "");
  const glob = (bare.includes("/") ? bare.replace(/^\//, "") : `**/${bare}`) || "*";
  const options = { dot: true, nonegate: true, nobrace: true, noextglob: true };
  const matches = picomatch([`${glob}/**/*`, ...(bare === written ? [glob] : [])], options);
  return {
    keeps: line !== written,
    matches: (path) => isUnder(folder, path) && matches(path.slice(folder ? folder.length + 1 : 0)),
  };
}

function patternsIn(folder: string, text: string): Pattern[] {
  return text
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => patternOf(folder, line));
}

const defaultPatterns = lazy(() => DEFAULTS.map((line) => patternOf("", line)));

/** Whether a source's archive leaves a file out. Unlike git, Flux lets `!` take a file back from an ignored folder. */
export function sourceIgnore(layout: Layout, ignore: string, root: string): (path: string) => boolean {
  const files = layout
    .sourceIgnoreFiles()
    .filter((path) => rootOf(path) === root && /(^|\/)\.sourceignore$/.test(path))
    .sort((a, b) => a.length - b.length);
  const texts = layout.texts(files);
  const own = [
    ...files.flatMap((path, index) => patternsIn(folderOf(pathInside(path)), texts[index] ?? "")),
    ...patternsIn("", ignore),
  ];
  const patterns = own.length > 0 ? own : defaultPatterns();
  return (path) => patterns.findLast(({ matches }) => matches(pathInside(path)))?.keeps === false;
}
