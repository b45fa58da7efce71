import { serve } from "../app/serve.js";

export async function serveCommand(): Promise<void> {
  await serve(process.env);
}
