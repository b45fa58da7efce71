export const READS = { annotations: { readOnlyHint: true } };
export const DESTROYS = { annotations: { destructiveHint: true } };

export const listPath = (server) => `.github/kagent-review/tools/${server}.json`;

/** The saved list of a server, as a file. `tools` are by name. */
export const listAt = (server, tools) => ({
  [listPath(server)]: JSON.stringify({
    tools: Object.entries(tools).map(([name, tool]) => ({ name, ...tool })),
  }),
});
