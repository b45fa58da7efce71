import { BaseSequencer } from "vitest/node";

const waitsMuch = ({ moduleId }) => moduleId.includes("/test/e2e/");
const PROJECTS = ["isolated", "processes", "engine"];
const FILES_BETWEEN_WAITERS = 4;

/**
 * A worker that changes project starts again, so each project's files stay together. The end-to-end tests mostly
 * wait, so they are spread among files that use the cores.
 */
export class BusyCores extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    const rank = ({ project }) => PROJECTS.indexOf(project.name);
    const busy = sorted.filter((file) => !waitsMuch(file)).sort((a, b) => rank(a) - rank(b));
    const start = busy.filter((file) => rank(file) === 0).length;
    for (const [index, file] of sorted.filter(waitsMuch).entries())
      busy.splice(start + index * (FILES_BETWEEN_WAITERS + 1), 0, file);
    return busy;
  }
}
