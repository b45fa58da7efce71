import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { join, resolve } from "node:path";
import * as z from "zod";
import { parsePolicyNames } from "../gate/organisation/policy-names.js";
import { readProxies } from "../github/proxy.js";
import { InputError } from "../model/errors.js";
import { textAt } from "../model/values.js";

const wholeNumber = (error: string): z.ZodType<number> =>
  z.string({ error }).regex(/^\d+$/, { error }).transform(Number);
const atLeast = (least: number): z.ZodType<number> =>
  wholeNumber("must be a number").refine((value) => value >= least, { error: `must be at least ${least}` });
const oneOf = <const Values extends readonly string[]>(values: Values): z.ZodType<Values[number]> =>
  z.enum(values, { error: `must be one of ${values.join(", ")}` });

const Variables = z.object({
  APP_ID: wholeNumber("must be set to the App's numeric id"),
  // Probot would fall back to the secret "development", with which anyone could sign a webhook.
  WEBHOOK_SECRET: z.string({ error: "must be set to the App's webhook secret" }),
  PRIVATE_KEY: z.string().optional(),
  PRIVATE_KEY_PATH: z.string().optional(),
  GHE_HOST: z
    .string()
    .regex(/^[^/@\s]+$/, { error: "must be a host name, such as github.example.com" })
    .optional(),
  GHE_PROTOCOL: oneOf(["https", "http"]).default("https"),
  HOST: z.string().default("localhost"),
  PORT: wholeNumber("must be a number")
    .refine((port) => port <= 65_535, { error: "must be at most 65535" })
    .default(3000),
  LOG_LEVEL: oneOf(["trace", "debug", "info", "warn", "error", "fatal"]).default("info"),
  DEBOUNCE_SECONDS: atLeast(0).default(10),
  REDIS_URL: z
    .string()
    .regex(/^rediss?:\/\//, { error: "must start with redis:// or rediss://" })
    .optional(),
  CONCURRENCY: atLeast(1).default(16),
  THREADS: atLeast(1).default(Math.min(Math.max(availableParallelism() - 1, 2), 4)),
  REVIEW_SECONDS: atLeast(1).default(120),
  REVIEW_MEMORY_MB: atLeast(32).default(2048),
  MAX_REPOSITORY_MB: atLeast(1).default(2048),
  MAX_CACHE_MB: atLeast(0).default(8192),
  SWEEP_SECONDS: atLeast(0).default(300),
  SWEEP_CALLS: atLeast(20).default(300),
  TAKEOVER_SECONDS: atLeast(1).default(30),
  POLICY_REPOSITORY: z.string().optional(),
  CACHE_DIR: z.string().default(() => join(homedir(), ".cache", "kagent-review")),
});
type Variables = z.infer<typeof Variables>;

export type Role = "web" | "worker" | "all";

export interface Config {
  readonly role: Role;
  readonly redisUrl?: string;
  readonly concurrency: number;
  readonly threads: number;
  readonly reviewMs: number;
  readonly reviewMemoryMb: number;
  readonly maxRepositoryMb: number;
  readonly maxCacheMb: number;
  /** 0 turns the sweep off. */
  readonly sweepMs: number;
  readonly sweepCalls: number;
  readonly lockMs: number;
  readonly appId: number;
  readonly privateKey: string;
  readonly webhookSecret: string;
  readonly baseUrl: string;
  readonly host: string;
  readonly port: number;
  readonly logLevel: Variables["LOG_LEVEL"];
  readonly cacheDirectory: string;
  /** `OWNER/NAME`, at most one for each owner. */
  readonly policyNames: readonly string[];
  /** How long a base that has moved is given to move again. */
  readonly debounceMs: number;
}

/** A blank variable counts as unset. No message repeats a value. */
function parse<Parsed>(schema: z.ZodType<Parsed>, env: NodeJS.ProcessEnv): Parsed {
  const parsed = schema.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim())),
  );
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.map(({ path, message }) => `${path.join(".")} ${message}.`).join(" "),
  );
}

/** Undefined unless `GHE_HOST` is set. */
export function readEnterpriseUrl(env: NodeJS.ProcessEnv): string | undefined {
  const { GHE_HOST, GHE_PROTOCOL } = parse(Variables.pick({ GHE_HOST: true, GHE_PROTOCOL: true }), env);
  return GHE_HOST && `${GHE_PROTOCOL}://${GHE_HOST}/api/v3`;
}

export function readCredentials(env: NodeJS.ProcessEnv): Pick<Config, "appId" | "privateKey"> {
  const variables = parse(Variables.pick({ APP_ID: true, PRIVATE_KEY: true, PRIVATE_KEY_PATH: true }), env);
  return { appId: variables.APP_ID, privateKey: readPrivateKey(variables) };
}

export function readConfig(env: NodeJS.ProcessEnv, role: Role = "all"): Config {
  const variables = parse(Variables, env);
  // A bad proxy is refused now, not at each call.
  readProxies(env);
  if (role !== "all" && !variables.REDIS_URL) throw new InputError(`The role ${role} needs REDIS_URL.`);
  return {
    role,
    redisUrl: variables.REDIS_URL,
    concurrency: variables.CONCURRENCY,
    threads: variables.THREADS,
    reviewMs: variables.REVIEW_SECONDS * 1000,
    reviewMemoryMb: variables.REVIEW_MEMORY_MB,
    maxRepositoryMb: variables.MAX_REPOSITORY_MB,
    maxCacheMb: variables.MAX_CACHE_MB,
    sweepMs: variables.SWEEP_SECONDS * 1000,
    sweepCalls: variables.SWEEP_CALLS,
    lockMs: variables.TAKEOVER_SECONDS * 1000,
    ...readCredentials(env),
    webhookSecret: variables.WEBHOOK_SECRET,
    baseUrl: readEnterpriseUrl(env) ?? "https://api.github.com",
    host: variables.HOST,
    port: variables.PORT,
    logLevel: variables.LOG_LEVEL,
    debounceMs: variables.DEBOUNCE_SECONDS * 1000,
    policyNames: parsePolicyNames(variables.POLICY_REPOSITORY),
    cacheDirectory: resolve(variables.CACHE_DIR),
  };
}

/** Probot's forms: PEM, PEM with `\n` for its line breaks, or PEM in base64. */
function readPrivateKey({
  PRIVATE_KEY,
  PRIVATE_KEY_PATH,
}: Pick<Variables, "PRIVATE_KEY" | "PRIVATE_KEY_PATH">): string {
  const text = PRIVATE_KEY ?? readKeyFile(PRIVATE_KEY_PATH);
  const pem = text.includes("-----BEGIN") ? text.replaceAll("\\n", "\n") : Buffer.from(text, "base64");
  try {
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    const name = PRIVATE_KEY ? "PRIVATE_KEY" : "The file at PRIVATE_KEY_PATH";
    throw new InputError(`${name} is not a private key. Use the .pem file from the App's settings page.`);
  }
}

function readKeyFile(path: string | undefined): string {
  if (!path) throw new InputError("PRIVATE_KEY or PRIVATE_KEY_PATH must be set to the App's private key.");
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw new InputError(`The file at PRIVATE_KEY_PATH cannot be read (${textAt(error, "code")}).`);
  }
}
