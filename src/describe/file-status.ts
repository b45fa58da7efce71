import type { DeployedBy, FileStatus } from "../model/file-status.js";
import { code, type Prose } from "../model/prose.js";

export function whyUnreached(leftOutBy: string | undefined): Prose {
  return leftOutBy ? `${code(leftOutBy)} does not list it` : "no Flux or Argo CD source reaches it";
}

function how(by: DeployedBy): Prose {
  switch (by.type) {
    case "deployer":
      return `by ${by.kind} ${code(by.name)} in ${code(by.path)}`;
    case "chart":
      return `as chart ${code(by.path || ".")}, which nothing here installs`;
    case "kustomization":
      return `by ${code(by.path)}`;
    case "itself":
      return "as it is, since nothing says how";
  }
}

export function describeFileStatus(status: FileStatus): Prose {
  switch (status.type) {
    case "deployed": {
      const where = status.environment ? `environment ${code(status.environment)}` : "every environment";
      return `deployed ${how(status.by)}, to namespace ${code(status.namespace)} of ${where}`;
    }
    case "unreached":
      return `not deployed: ${whyUnreached(status.leftOutBy)}`;
    case "ignored":
      return "not read: the settings ignore it";
    case "part":
      return "not deployed on its own: it is a patch, or part of a component or chart";
    case "renders-nothing":
      return "not deployed: it renders nothing with the values that we know";
    case "installs-chart":
      return `installs the ${status.chart} chart as ${code(status.name)} in ${code(status.namespace)}`;
  }
}
