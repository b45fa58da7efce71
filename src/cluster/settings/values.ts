import {
  isListenAddress,
  isRestriction,
  namesAccess,
  namesTuning,
  valueSpeaksOfAccess,
} from "../../catalogue/settings.js";
import { fingerprint } from "../../model/hash.js";
import type { Place } from "../../model/problem.js";
import { namesCredential, redact, wordsOf } from "../../model/secrets.js";
import type { Argument, DependencySetting } from "../../model/setting.js";
import { asText } from "../../model/values.js";
import { parseAddress } from "../address.js";

type Rating = Pick<DependencySetting, "routine" | "effect">;

/** A value that a hardened pod has. Without it, the pod may do more. */
const HARDENING =
  /(^|\.)(runAsNonRoot=true|readOnlyRootFilesystem=true|allowPrivilegeEscalation=false|automountServiceAccountToken=false|hostUsers=false|seccompProfile\.type=RuntimeDefault|capabilities\.drop=.*|(runAsUser|runAsGroup|fsGroup)=[1-9]\d*|fsGroupChangePolicy=.*)$/;
/** The strictest mode of agentgateway's logins and of Istio's mutual TLS. */
const STRICT_MODE = /^spec\.((traffic|backend\.mcp)\.\w*[aA]uthentication\.mode=Strict|mtls\.mode=STRICT)$/;
const GRANTING =
  /(^|\.)((privileged|hostNetwork|hostPID|hostIPC|shareProcessNamespace)=true|hostPath\..*|capabilities\.add=.*|run(AsUser|AsGroup)=0)$/;
const DEFAULT =
  /(^|\.)((privileged|hostNetwork|hostPID|hostIPC|shareProcessNamespace|optional)=false|dnsPolicy=ClusterFirst|(updateS|s)trategy(\.type)?=(RollingUpdate|Recreate|OnDelete))$/;
const ALLOW_LIST = /^(toolsFilter|(allowed|enabled)_?(Tools|Toolsets|Namespaces)|toolsets)$/i;
/** A whole word such as `@acme/mcp@1.2.0` or `mcp==1.2`. In `app@10.0.0.1`, what follows the sign is a host. */
const PACKAGE = /^((?:--[\w-]+=)?@?[\w./[\],-]+)(?:@|==)(?!\d+(?:\.\d+){3}$)(?:v?\d[\w.+-]*|latest)$/;
/** Flags that are often given a password or a header, though their names do not say so. */
const MAY_HOLD_SECRET = /^(-[pPaH]|--headers?)$/;
/** Keys whose values are names, and what such a name looks like. Only a model's may hold a path. */
const NAMES: readonly (readonly [RegExp, RegExp])[] = [
  [/(^|_)(model|model_name)$/, /^[\w./:-]{1,63}$/],
  [/(^|_)(namespace|endpoint|host)$/, /^(?=.{1,63}$)[\w.-]+(:\d+)?$/],
];

/** Only what is plainly no secret: a short word or number, a name, or a URL's host. A webhook's path is its key. */
export function showable(name: string, value: string): string | null {
  if (value === "true" || value === "false") return value;
  if (namesCredential(name) || MAY_HOLD_SECRET.test(name)) return null;
  const { scheme, host, port } = parseAddress(value);
  if (scheme) return `${scheme}://${host}${port && `:${port}`}${/\/\/[^/?]*[/?]./.test(value) ? "/…" : ""}`;
  const words = wordsOf(name);
  if (NAMES.some(([key, form]) => key.test(words) && form.test(value)) && redact(value) === value)
    return value;
  return /^([a-z\d.-]{0,8}|[a-zA-Z_.,/-]{0,24})$/.test(value) ? value : null;
}

export function setting(
  sort: DependencySetting["sort"],
  item: string,
  value: unknown,
  shown: string | null,
  at: Place,
): DependencySetting {
  return { kind: "setting", sort, item, content: fingerprint(value), shown, at };
}

/** For variables, annotations and labels, whose meaning we can only guess from their words. */
export function ratingByName(name: string, value: string | undefined): Rating {
  if (isListenAddress(name, value)) return { routine: true };
  const speaksOfAccess = namesAccess(name) || (!namesTuning(name) && valueSpeaksOfAccess(value ?? ""));
  return { routine: !speaksOfAccess, effect: isRestriction(name, value) ? "restricts" : undefined };
}

/** A scalar, or a list of them. Undefined when it says no more than leaving it out would. */
export function fieldSetting(
  item: string,
  key: string,
  value: unknown,
  at: Place,
): DependencySetting | undefined {
  const texts = Array.isArray(value) ? value.map(asText) : [asText(value)];
  const written = `${item}=${texts.join()}`;
  if (DEFAULT.test(written)) return undefined;
  // A header's value, and all below a key such as `secrets`, may be a credential under any name of its own.
  const isHidden =
    key !== "name" &&
    (/header/i.test(item) || item.split(/[.[\]]/).some(namesCredential)) &&
    typeof value !== "boolean";
  const shown = texts.map((text, index) =>
    isHidden || texts[index - 1]?.startsWith("-") ? null : showable(key, text),
  );
  const restricts = HARDENING.test(written) || STRICT_MODE.test(written) || isRestriction(key, texts.join());
  return {
    ...setting("field", item, texts, shown.includes(null) ? null : shown.join(", "), at),
    effect: restricts ? "restricts" : GRANTING.test(written) ? "grants" : undefined,
    // To some servers an empty list means all.
    allows:
      Array.isArray(value) && value.length > 0 && ALLOW_LIST.test(key) ? texts.map(fingerprint) : undefined,
  };
}

export function shortVersion(version: string): string {
  return version.replace(/(sha256:\w{12})\w+/, "$1…");
}

/** Which image it is, and which version of it. */
export function imageSettings(item: string, image: string, at: Place): DependencySetting[] {
  const [, written = image, version = ""] = /^([^@]*?)((?::[^:/@]+)?(?:@.*)?)$/.exec(image) ?? [];
  const repository = written.replace(/^(index\.)?docker\.io\/(library\/)?/, "");
  return [
    setting("image", item, repository, written, at),
    {
      ...setting("version", item, version, shortVersion(version.replace(/^:/, "")) || "latest", at),
      routine: true,
    },
  ];
}

function argumentOf(word: string, before: string, after: string | undefined): Argument {
  const [, flag, value] = /^(--?[\w.-]+)(?:=(.*))?$/s.exec(word) ?? [];
  const id = fingerprint(word.replace(PACKAGE, "$1"));
  // As MySQL's clients take a password.
  if (/^-p[^=]{5,}$/.test(word)) return { id, shown: "-p…", sort: "other" };
  if (flag === undefined) {
    const owner = /^--?[\w.-]+$/.test(before) ? before : "";
    const isPackage = PACKAGE.test(word) && !owner;
    return {
      id,
      shown: isPackage ? redact(word) : (showable(owner, word) ?? "…"),
      // After a switch such as `--verbose`, a path is an argument of its own.
      sort: namesTuning(owner) && !word.includes("/") ? "tuning" : "other",
    };
  }
  const given = value ?? (after === undefined || after.startsWith("-") ? "true" : after);
  const sort = isRestriction(flag, given) ? "restriction" : namesTuning(flag) ? "tuning" : "other";
  return { id, shown: value === undefined ? flag : `${flag}=${showable(flag, value) ?? "…"}`, sort };
}

export function argumentsSetting(item: string, words: readonly string[], at: Place): DependencySetting {
  const all = words.map((word, index) => argumentOf(word, words[index - 1] ?? "", words[index + 1]));
  return {
    ...setting("arguments", item, words, all.map(({ shown }) => shown).join(" "), at),
    arguments: all,
  };
}
