import { OPTIONAL } from "./installed.js";

/** Ends a run that skipped tests with what is missing, and how to get it. */
export class SkipReporter {
  onInit({ logger }) {
    this.logger = logger;
  }

  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ children }) => [...children.allTests("skipped")]);
    if (skipped.length === 0) return;
    const missing = Object.entries(OPTIONAL).filter(([, { isInstalled }]) => !isInstalled());
    if (missing.length === 0) return;
    this.logger.log(
      [
        `Skipped tests: ${skipped.length}. Some tests need these, which are missing:`,
        ...missing.map(([name, { remedy }]) => `  ${name}: ${remedy}`),
        "On Debian with micromamba, .ci/run gets them all and runs every test.",
      ].join("\n"),
    );
  }
}
