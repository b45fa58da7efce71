import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { quietClient, whyCallFailed } from "../../github/quiet-client.js";
import { InputError } from "../../model/errors.js";
import { textAt } from "../../model/values.js";
import { awaitCode } from "./listener.js";
import type { Registration } from "./registration.js";

export interface RegisteredApp {
  readonly pageUrl: string;
  readonly hasWebhookSecret: boolean;
}

/** GitHub shows the key once, so the file is made first: nothing can then stop us from keeping it. */
export async function register(
  registration: Registration,
  path: string,
  announce: (url: string) => void,
  signal: AbortSignal,
): Promise<RegisteredApp> {
  const file = createPrivateFile(path);
  try {
    const app = await redeem(registration, await awaitCode(registration, announce, signal));
    const secret = textAt(app, "webhook_secret");
    // One unquoted line each is what node, docker and kubectl all read alike.
    const lines = Object.entries({
      APP_ID: textAt(app, "id"),
      WEBHOOK_SECRET: secret,
      PRIVATE_KEY: Buffer.from(textAt(app, "pem")).toString("base64"),
      ...registration.variables,
    }).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(file, lines.join(""));
    return { pageUrl: textAt(app, "html_url"), hasWebhookSecret: secret !== "" };
  } catch (error) {
    rmSync(path, { force: true });
    throw signal.aborted ? new InputError("Stopped before GitHub answered. Nothing was saved.") : error;
  } finally {
    closeSync(file);
  }
}

function createPrivateFile(path: string): number {
  try {
    return openSync(path, "wx", 0o600);
  } catch (error) {
    const code = textAt(error, "code");
    const cause = code === "EEXIST" ? "exists already" : `cannot be created (${code})`;
    throw new InputError(`${path} ${cause}. Name another file with --out.`);
  }
}

async function redeem({ baseUrl }: Registration, code: string): Promise<unknown> {
  try {
    return (await quietClient({ baseUrl }).rest.apps.createFromManifest({ code })).data;
  } catch (error) {
    throw new InputError(
      `The credentials could not be fetched: ${whyCallFailed(error)}. If GitHub's settings list the App, delete it. Then run setup again.`,
    );
  }
}
