import { readAppManifest, WEBHOOK_PATH, type AppManifest } from "../../github/app-manifest.js";
import { InputError } from "../../model/errors.js";

export interface Wishes {
  readonly url: string;
  readonly org?: string;
  readonly name?: string;
}

export interface Registration {
  readonly manifest: AppManifest;
  /** GitHub's page that takes the manifest. */
  readonly formUrl: string;
  readonly baseUrl: string;
  /** What the server needs to find the same GitHub. */
  readonly variables: Readonly<Record<string, string>>;
}

const MAX_NAME_LENGTH = 34;

export function planRegistration({ url, org, name }: Wishes, env: NodeJS.ProcessEnv): Registration {
  if (org !== undefined && !/^\w[\w-]*$/.test(org))
    throw new InputError("--org must be an organisation's login, such as acme.");
  if (name !== undefined && (!name.trim() || name.length > MAX_NAME_LENGTH))
    throw new InputError(`--name must have 1 to ${MAX_NAME_LENGTH} characters.`);
  const home = publicAddress(url);
  const manifest = readAppManifest();
  const { webUrl, baseUrl, variables } = locateGitHub(env);
  return {
    manifest: {
      ...manifest,
      name: name ?? manifest.name,
      url: home,
      hook_attributes: { url: home + WEBHOOK_PATH },
    },
    formUrl: `${webUrl}${org ? `/organizations/${org}` : ""}/settings/apps/new`,
    baseUrl,
    variables,
  };
}

/** The server's address, whether or not the webhook's path was typed with it. */
function publicAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new InputError(
      "--url must be the server's public address, such as https://review.example.com, with no query or password.",
    );
  }
  const address = url.href.replace(/\/+$/, "");
  return address.endsWith(WEBHOOK_PATH) ? address.slice(0, -WEBHOOK_PATH.length) : address;
}

function locateGitHub(
  env: NodeJS.ProcessEnv,
): Pick<Registration, "baseUrl" | "variables"> & { webUrl: string } {
  const host = env.GHE_HOST?.trim();
  if (!host) return { webUrl: "https://github.com", baseUrl: "https://api.github.com", variables: {} };
  const protocol = env.GHE_PROTOCOL?.trim() || "https";
  if (!/^https?$/.test(protocol)) throw new InputError("GHE_PROTOCOL must be one of https, http.");
  if (!/^[\w.:[\]-]+$/.test(host))
    throw new InputError("GHE_HOST must be a host name, such as github.example.com.");
  const webUrl = `${protocol}://${host}`;
  return { webUrl, baseUrl: `${webUrl}/api/v3`, variables: { GHE_HOST: host, GHE_PROTOCOL: protocol } };
}
