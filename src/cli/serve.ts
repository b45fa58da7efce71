import type { Role } from "../app/config.js";
import { serve } from "../app/serve.js";

export interface ServeOptions {
  readonly role: Role;
}

export async function serveCommand({ role }: ServeOptions): Promise<void> {
  await serve(process.env, role);
}
