import { register } from "../app/setup/register.js";
import { planRegistration, type Wishes } from "../app/setup/registration.js";
import { visible } from "../report/plain.js";

export interface SetupOptions extends Wishes {
  readonly out: string;
}

const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export async function setupCommand(options: SetupOptions): Promise<void> {
  const registration = planRegistration(options, process.env);
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      stop.abort();
    });
  }
  const announce = (url: string): void => {
    console.log(`Open this in a browser on this machine:\n\n  ${url}\n`);
  };
  const app = await register(registration, options.out, announce, stop.signal);
  const run = `node --env-file=${shellWord(options.out)} ${shellWord(process.argv[1] ?? "")}`;
  const steps = [
    ...(app.hasWebhookSecret
      ? []
      : [
          "GitHub made no webhook secret. Set one in the App's settings, and as WEBHOOK_SECRET in that file.",
        ]),
    `Start the server behind ${registration.manifest.url}: ${run} serve`,
    `Install the App: ${app.pageUrl}/installations/new`,
    "Require the check kagent-review on the default branch, with this App as its source.",
    `Check it all: ${run} doctor OWNER/REPO`,
  ];
  console.log(
    `The App is registered. Its credentials are in ${visible(options.out)}: keep that out of git.\n`,
  );
  for (const [index, step] of steps.entries()) console.log(`${index + 1}. ${visible(step)}`);
}
