import type { Difference } from "../model/difference.js";
import { code, type Prose } from "../model/prose.js";
import type { Argument, DependencySetting } from "../model/setting.js";
import { nameOf, partsOf, type Subject } from "../model/subject.js";
import type { ChangeText } from "./change-text.js";

type Of<Type extends Difference["type"]> = Difference & { readonly type: Type };

export function kindAndName(subject: Subject): Prose {
  const { kind, name } = partsOf(subject);
  return `${/^\w+$/.test(kind) ? kind : code(kind)} ${code(name)}`;
}

/** "`sales` uses `crm`, served by Deployment `crm-mcp`, which": how an agent comes to depend on the subject. */
export function reachOf({ subject, path = [], traits }: Difference): Prose {
  const [agent, used] = path;
  const name = kindAndName(subject ?? "");
  if (agent === undefined) return name;
  const { kind } = partsOf(subject ?? "");
  if (used === undefined)
    return `${code(nameOf(agent))} ${kind === "Namespace" ? "runs in" : "uses"} ${name}, which`;
  const how = /Route$|Ingress|Gateway$|Backend$|Service$/.test(kind)
    ? "reached through"
    : /Policy$|Authentication$/.test(kind)
      ? "guarded by"
      : /Secret|Config|Store/.test(kind)
        ? /Secret/.test(kind)
          ? "with credentials from"
          : "configured by"
        : kind === "Namespace"
          ? "running in"
          : "served by";
  // A Service's rows tell who its pods are.
  const isOfPod =
    kind === "Service" && /^(rbac|cloud-identity|service-account)$/.test(traits?.capability ?? "");
  return `${code(nameOf(agent))} uses ${code(nameOf(used))}, ${how} ${name}, ${isOfPod ? "whose pod" : "which"}`;
}

function shownValue(setting: DependencySetting | undefined): Prose {
  if (!setting) return "";
  if (setting.shown === null) return "not shown";
  return setting.shown ? code(setting.shown) : setting.sort === "pod-security" ? "not set" : "empty";
}

function nounOf({ sort, item, container }: DependencySetting): Prose {
  const nouns = {
    field: "",
    variable: "variable ",
    container: "container ",
    file: "mounted file ",
    "pod-security": "label ",
    image: "",
    version: "the version in ",
    arguments: "",
  };
  const name = item.replace(/^spec\.template\.spec\./, "").replace(/^spec\.(?=values\.)/, "");
  return `${nouns[sort]}${code(name)}${container === undefined ? "" : ` of ${code(container)}`}`;
}

function argumentEdit(before: readonly Argument[] = [], after: readonly Argument[] = []): Prose | undefined {
  const onlyIn = (own: readonly Argument[], other: readonly Argument[]): Argument[] =>
    own.filter(({ id }) => !other.some((each) => each.id === id));
  const [lost, gained] = [onlyIn(before, after), onlyIn(after, before)];
  const list = (all: readonly Argument[]): Prose => code(all.map(({ shown }) => shown).join(" "));
  const restriction = lost.find(({ sort }) => sort === "restriction");
  if (restriction && /read.?only/i.test(restriction.shown)) return "is no longer read-only";
  if (lost.length > 0)
    return gained.length > 0
      ? `now starts with ${list(gained)} in place of ${list(lost)}`
      : `no longer starts with ${list(lost)}`;
  return gained.length > 0 ? `now starts with ${list(gained)}` : undefined;
}

function edited(setting: DependencySetting, before?: DependencySetting, after?: DependencySetting): Prose {
  const [what, was, is] = [nounOf(setting), shownValue(before), shownValue(after)];
  const wasReadOnly =
    before?.effect === "restricts" &&
    after?.effect !== "restricts" &&
    /read.?only(_mode)?$/i.test(setting.item);
  if (wasReadOnly && !setting.item.startsWith("volumeMounts")) return `is no longer read-only (${what})`;
  if (setting.rule?.startsWith("Service/"))
    return `now gets requests for ${what} at ${is}, no longer at ${was}`;
  if (setting.sort === "field" && setting.item.endsWith("]") && !(before && after))
    return `${after ? "gains" : "loses"} ${what}`;
  if (setting.sort === "container") return after ? `gains ${what}, from ${is}` : `loses ${what}`;
  if (!after) return `no longer sets ${what}`;
  if (setting.sort === "image" && before) return `now runs ${is} in place of ${was}`;
  if (after.shown === null || before?.shown === after.shown)
    return before ? `changes ${what}` : `now has ${what}`;
  return before && before.shown !== null ? `changes ${what} from ${was} to ${is}` : `sets ${what} to ${is}`;
}

export function settingText(change: Of<"setting">): ChangeText {
  const { before, after } = change;
  const setting = after ?? before;
  if (!setting) throw new Error("A change of a setting has neither side.");
  const does = argumentEdit(before?.arguments, after?.arguments) ?? edited(setting, before, after);
  const [was, is] = [shownValue(before), shownValue(after)];
  return {
    summary: `${reachOf(change)} ${does}.`,
    what: nounOf(setting),
    before: was,
    after: was !== is ? is : after?.shown === null ? "changed" : `${is}, changed`,
  };
}

export function linkText(change: Of<"dependency-added" | "dependency-removed">): ChangeText {
  const { subject, owner, path = [] } = change;
  const [agent = "", used = owner] = path;
  const [name, isNew] = [kindAndName(subject ?? ""), change.type === "dependency-added"];
  const { kind } = partsOf(subject ?? "");
  const role = /(Policy|Authentication|Config|Rule|Filter)$/.test(kind)
    ? "applies to"
    : /Route$|^Ingress$|^VirtualService$/.test(kind)
      ? "routes requests for"
      : "stands behind";
  const target = used === owner ? "it" : `its ${kindAndName(owner)}`;
  return {
    summary: `${code(nameOf(agent))} uses ${code(nameOf(used))}, and ${name} ${isNew ? "now" : "no longer"} ${role} ${target}.`,
    what: `${role} ${kindAndName(owner)}`,
    before: isNew ? "" : "yes",
    after: isNew ? "yes" : "no",
  };
}
