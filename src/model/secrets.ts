import { asText, isRecord } from "./values.js";

export const HIDDEN = "[hidden]";
/** Starts the placeholder for a value that Flux decrypts. */
export const ENCRYPTED = "${encrypted-";

const SECRET_WORD =
  /(^|_)(secrets?|passw(or)?d|pass|pwd|passphrase|credentials?|(api|access|auth)?(token|key)|auth|authorization|cookie|pat|dsn|signature|sig)(_|$)/;
// These name a secret, measure one, or count tokens. They do not hold one.
const ABOUT_A_SECRET =
  /_(file|path|dir|name|ref|id|url|uri|endpoint|host|header|type|mode|method|enabled|ttl|limit|count|prefix|provider|passthrough|threshold|budget|quota|usage|size|length|window|expiry|expiration|lifetime|duration|timeout|interval|seconds|minutes|hours|days|audience|issuer|algorithm)$|^(max|propagate|kagent_propagate|use|enable|disable|require|skip)_|(public|routing|idempotency|partition|cache|sort|project)_key$/;

/** A name in any style, as lower-case words joined by `_`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .toLowerCase();
}

/** Whether a header, variable or flag of this name would hold a credential. */
export function namesCredential(name: string): boolean {
  const words = wordsOf(name);
  return (SECRET_WORD.test(words) || /passw(or)?d$/.test(words)) && !ABOUT_A_SECRET.test(words);
}

/** A value that is filled in later, such as `${TOKEN}` or `{{ .Values.token }}`. */
export function hasPlaceholder(text: string): boolean {
  return /\$\{|\{\{|\$\(\w|<path:/.test(text);
}

/** Whether the value of a credential's name is a real one, and no stand-in. */
export function isTypedSecret(value: string): boolean {
  const bare = value.replace(/^(bearer|basic|token)\s+/i, "").trim();
  const standIn =
    /^(<.*>|\$\w+|x+|\*+|\.+|true|false|none|null|dummy|unused|not[-_ ]?\w+|change[-_]?me|ENC\[.*)$/is;
  return bare.length >= 4 && !hasPlaceholder(bare) && !standIn.test(bare) && bare !== HIDDEN;
}

// Every repeat is bounded or anchored, so that long input cannot make these slow.
const KNOWN_TOKEN =
  /\b(?:sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_[\w.-]{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|glsa_\w{20,}|xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|hf_\w{30,}|hvs\.[\w-]{20,}|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*/g;
const URL_USER = /:\/\/([^\s/?#`]{1,500})(?=@)/g;
const AUTH_SCHEME = /\b(?:Bearer|Basic) (?=([\w+/=.~-]{8,}))/gi;
// It starts at the sign and looks back for the name, which is far quicker than trying every word.
const ASSIGNMENT =
  /(=|(?::| is )(?= {0,3}["']?[^\s"'`&,;]{8}))(?<=(?<![\w-])([\w-]{2,60})["']?(?:=|:| is ))(?=(?:(?<=:) {0,3})?["']?([^\s"'`&,;]{1,500}))/g;
const FLAG = /(?<![\w-])--([\w-]{2,60}) ([^\s"'`-][^\s"'`]*)/g;

/** Prose such as "the password is required" also follows a credential's name. A secret has more than letters. */
function looksRandom(value: string): boolean {
  return value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && isTypedSecret(value);
}

/** `matchAll` copies the pattern, which takes longer than finding that there is no match. */
function matches(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
}

function captured(text: string, pattern: RegExp): string[] {
  return matches(text, pattern).map(([, value = ""]) => value);
}

/** The credentials that stand in free text. */
export function credentialsIn(text: string): string[] {
  const found = [
    ...(text.match(KNOWN_TOKEN) ?? []),
    ...captured(text, URL_USER)
      .map((user) => user.slice(user.indexOf(":") + 1))
      .filter(isUrlSecret(text)),
    ...captured(text, AUTH_SCHEME).filter((value) => /[^a-z.]/.test(value.slice(1)) && isTypedSecret(value)),
  ];
  for (const { 1: sign, 2: name = "", 3: value = "" } of matches(text, ASSIGNMENT)) {
    const real = sign === "=" ? isTypedSecret(value) : looksRandom(value);
    if (real && namesCredential(name)) found.push(value);
  }
  for (const [, name = "", value = ""] of matches(text, FLAG)) {
    if (namesCredential(name) && isTypedSecret(value)) found.push(value);
  }
  return found;
}

function isUrlSecret(text: string): (value: string) => boolean {
  // With no password, the user part is a name such as `git`, unless it is long enough to be a token.
  return (value) => isTypedSecret(value) && (text.includes(`:${value}@`) || value.length >= 16);
}

export function hide(text: string, secrets: readonly string[]): string {
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  if (longestFirst.length > 1000) return HIDDEN;
  return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

export function redact(text: string): string {
  return hide(text, credentialsIn(text));
}

/** In a list of arguments, the flag before an item. */
function flagBefore(items: readonly unknown[], index: number): string {
  return /^--?([\w-]+)$/.exec(asText(items[index - 1]))?.[1] ?? "";
}

/** The values in a manifest that are plainly credentials, by their look and by the key, name or flag beside them. */
export function secretsIn(value: unknown, name = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => secretsIn(item, flagBefore(value, index)));
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, item]) =>
      secretsIn(item, key === "value" ? asText(value.name) : key),
    );
  if (typeof value !== "string") return [];
  const isNamed = namesCredential(name) && !NAMES_A_SECRET.test(name);
  return [...credentialsIn(value), ...(isNamed ? [value] : [])].filter(looksRandom);
}

const HOLDS_VALUES =
  /^(value|data|stringData|binaryData|encryptedData|literals|env|defaultHeaders|headers)$/i;
const NAMES_A_SECRET =
  /^(name|key|type|kind|apiKeySecret(Key|Ref)?|secretName|secretKey|caCertSecret(Key|Ref))$/;

/** A copy of a manifest's value, found under `keys`, with all that may be secret hidden. */
export function masked(value: unknown, keys: readonly (string | number)[] = []): unknown {
  if (isRecord(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, masked(item, [...keys, key])]),
    );
  }
  if (Array.isArray(value)) {
    return value.map((item, index) =>
      namesCredential(flagBefore(value, index)) ? HIDDEN : masked(item, [...keys, index]),
    );
  }
  if (typeof value !== "string" && typeof value !== "number") return value;
  const names = keys.filter((key) => typeof key === "string");
  const own = names.at(-1) ?? "";
  const inData = names.some((name) => /^(data|stringData)$/.test(name));
  const sensitive = namesCredential(own) || names.some((name) => HOLDS_VALUES.test(name));
  if (inData || (sensitive && !NAMES_A_SECRET.test(own))) return HIDDEN;
  return typeof value === "string" ? redact(value) : value;
}
