import { Redis } from "ioredis";
import { textAt } from "../../model/values.js";
import { fail, ok, type Diagnosis } from "./diagnosis.js";

const TOPIC = "Redis";
const TIMEOUT_MS = 5000;

/** The URL can hold a password, so neither it nor a server's message is repeated. */
export async function examineRedis(url: string): Promise<Diagnosis> {
  if (!/^rediss?:\/\/[^/]/.test(url) || !URL.canParse(url))
    return fail(
      TOPIC,
      "REDIS_URL is not a Redis URL",
      "Write it as redis://HOST:PORT, or rediss:// for TLS.",
    );
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    disconnectTimeout: 0,
  });
  // A failed `connect` says only that the connection closed. The cause comes as an event.
  let cause: unknown;
  redis.on("error", (error) => (cause ??= error));
  try {
    await redis.connect();
    return judge(await redis.info());
  } catch (error) {
    cause ??= error;
    return /^(NOAUTH|WRONGPASS|NOPERM)/.test(textAt(cause, "message"))
      ? fail(TOPIC, "it refuses the credentials", "Fix the user and password in REDIS_URL.")
      : fail(TOPIC, `no answer (${textAt(cause, "code") || "closed"})`, "Start Redis, or fix REDIS_URL.");
  } finally {
    redis.disconnect();
  }
}

function judge(info: string): Diagnosis {
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  if (policy && policy !== "noeviction")
    return fail(TOPIC, `${policy} can drop queued reviews`, "Set maxmemory-policy to noeviction.");
  return ok(TOPIC, /^redis_version:(\S+)/m.exec(info)?.[1] ?? "it answers");
}
