// kubectl reads YAML 1.1 as Go's yaml.v2 does, which matches neither of the `yaml` package's schemas.

const WORDS = new Map<string, boolean | null | number>([
  ...spellings("y yes on true").map((word) => [word, true] as const),
  ...spellings("n no off false").map((word) => [word, false] as const),
  ...["", "~", ...spellings("null")].map((word) => [word, null] as const),
  ...[".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF"].map((word) => [word, Infinity] as const),
  ...["-.inf", "-.Inf", "-.INF"].map((word) => [word, -Infinity] as const),
  ...[".nan", ".NaN", ".NAN"].map((word) => [word, NaN] as const),
]);
const LONGEST_WORD = 5;
const PREFIXED_INTEGER = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]+)$/i;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;

function spellings(words: string): string[] {
  return words
    .split(" ")
    .flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)]);
}

/** The value of an unquoted scalar. */
export function plainScalar(text: string): string | number | boolean | null {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!/^[-+.\d]/.test(text)) return text;
  const digits = text.replaceAll("_", "");
  const [, sign, integer] = PREFIXED_INTEGER.exec(digits) ?? [];
  if (integer) return (sign === "-" ? -1 : 1) * Number(integer.replace(/^0(?=\d)/, "0o"));
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}

export function keyText(key: unknown): string | undefined {
  return typeof key === "string" || typeof key === "number" || typeof key === "boolean"
    ? String(key)
    : undefined;
}
