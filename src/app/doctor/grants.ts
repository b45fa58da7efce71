import { readAppManifest } from "../../github/app-manifest.js";
import { textAt, textsAt, valueAt } from "../../model/values.js";
import { fail, ok, type Diagnosis } from "./diagnosis.js";

const LEVELS = ["read", "write", "admin"];
/** `checks: write` subscribes to these, listed or not. */
const CHECK_EVENTS = ["check_run", "check_suite"];

/** What app.yml asks for and an App, or an installation of it, does not have. */
function lacking(holder: unknown): string[] {
  const manifest = readAppManifest();
  const held = (name: string): string => textAt(holder, "permissions", name);
  const events = [...textsAt(holder, "events"), ...(held("checks") === "write" ? CHECK_EVENTS : [])];
  // A person's account has no members.
  const isPersonal = textAt(holder, "target_type") === "User";
  return [
    ...Object.entries(manifest.default_permissions)
      .filter(([name]) => !(isPersonal && name === "members"))
      .filter(([name, level]) => LEVELS.indexOf(held(name)) < LEVELS.indexOf(level))
      .map(([name, level]) => `permission ${name}: ${level}`),
    ...manifest.default_events.filter((event) => !events.includes(event)).map((event) => `event ${event}`),
  ];
}

export function examineGrants(app: unknown): Diagnosis {
  const topic = "permissions and events";
  const lacks = lacking(app).join(", ");
  return lacks
    ? fail(topic, `the App lacks ${lacks}`, "Add them in the App's settings, under Permissions & events.")
    : ok(topic, "the App has all that app.yml asks for");
}

export function examineInstallation(installation: unknown): Diagnosis {
  const topic = `installation on ${textAt(installation, "account", "login")}`;
  const page = textAt(installation, "html_url");
  if (valueAt(installation, "suspended_at")) return fail(topic, "it is suspended", `Unsuspend it at ${page}`);
  const lacks = lacking(installation).join(", ");
  return lacks
    ? fail(topic, `it lacks ${lacks}`, `Once the App asks for them, an owner must accept them at ${page}`)
    : ok(topic, "it has all that app.yml asks for");
}
