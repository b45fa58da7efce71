import { BaseSequencer } from "vitest/node";

const waitsMuch = ({ moduleId }) => moduleId.includes("/test/e2e/");

/** The end-to-end tests mostly wait. They go first, while other tests can still use the cores. */
export class WaitersFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => waitsMuch(b) - waitsMuch(a));
  }
}
