import { settingsInForce } from "../queries/settings.js";
import { jsonText } from "../report/json.js";
import { settingsMarkdown, settingsText } from "../report/settings.js";
import { currentRoot, localTree } from "../tree/named-paths.js";
import type { PolicyListOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";

export function settingsCommand(options: PolicyListOptions): void {
  const { repo = currentRoot(), format } = options;
  const settings = settingsInForce(localTree(repo), organisationOf(repo, options), new Date());
  if (format === "json") process.stdout.write(jsonText({ schemaVersion: 1, settings }));
  else process.stdout.write(format === "markdown" ? settingsMarkdown(settings) : settingsText(settings));
}
