import { statusOf, type Client } from "./client.js";
import { quietClient } from "./quiet-client.js";

/** A client for GraphQL queries, which Probot's would keep a second apart as if they were writes. */
export function readingClient(
  baseUrl: string,
  send: typeof fetch,
  tokenOf: (refused?: string) => Promise<string>,
): Client {
  const client = quietClient({ baseUrl }, send);
  client.hook.wrap("request", async (request, options) => {
    const sendWith = (token: string): ReturnType<typeof request> => {
      options.headers.authorization = `token ${token}`;
      return request(options);
    };
    const token = await tokenOf();
    try {
      return await sendWith(token);
    } catch (error) {
      if (statusOf(error) !== 401) throw error;
      return sendWith(await tokenOf(token));
    }
  });
  return client;
}
