import { builtInTools } from "../../catalogue/built-in-tools.js";
import { nearest } from "../../model/nearest.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { partsOf } from "../../model/subject.js";
import type { Named } from "../v0/read/cursor.js";
import type { Server } from "../v0/resolve/server.js";
import type { ObjectProblem } from "./object-problem.js";

/** A listed name that the server does not serve. */
export function absentTool(server: Server, { name, keys }: Named): ObjectProblem[] {
  const { subject, builtIn } = server;
  // The catalogue knows better what kagent's own server has switched on.
  const saved = builtIn && server.offers ? undefined : server.list?.tools;
  if (saved?.has(name)) return [];
  const offers = saved ? [...saved.keys(), ...(server.offers ?? [])] : server.offers;
  const problem = { rule: "tool-not-served", key: `${subject} ${name}`, keys };
  if (hasPlaceholder(name) || offers?.includes(name)) return [];
  if (/[*?]/.test(name)) return [{ ...problem, cause: { type: "tool-pattern", name } }];
  if (!offers) return [];
  const cause = { type: "tool-not-served", server: subject, name, bySavedList: saved && true } as const;
  if (
    builtIn &&
    !saved &&
    builtInTools().has(name) &&
    (!builtInTools().get(name)?.addedInV1 || partsOf(subject).otherGroup)
  )
    return [{ ...problem, cause: { ...cause, disabled: true } }];
  const typo = nearest(name, offers);
  const meant =
    typo ??
    offers.find((offered) => offered.endsWith(`_${name}`) || name.endsWith(`_${offered}`)) ??
    nearest(name, offers, 5);
  return [
    {
      ...problem,
      cause: { ...cause, meant },
      // A saved list may be stale, and the name right.
      autofix: typo && !saved ? { type: "set-value", value: typo } : undefined,
    },
  ];
}
