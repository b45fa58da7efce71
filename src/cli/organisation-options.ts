import { InvalidArgumentError } from "commander";
import type { ListOptions } from "./output.js";

export interface Checkout {
  readonly name: string;
  readonly folder: string;
}

export interface OrganisationOptions {
  readonly policy?: string;
  readonly name?: string;
  readonly with?: readonly Checkout[];
}

export type PolicyListOptions = ListOptions & OrganisationOptions;

export function repositoryName(text: string): string {
  if (!/^[\w.-]+\/[\w.-]+$/.test(text)) throw new InvalidArgumentError("Write OWNER/NAME.");
  return text;
}

export function linkedCheckout(text: string, earlier: readonly Checkout[] = []): Checkout[] {
  const [, name, folder] = /^([\w.-]+\/[\w.-]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !folder) throw new InvalidArgumentError("Write OWNER/NAME=DIR.");
  if (earlier.some((each) => each.name.toLowerCase() === name.toLowerCase()))
    throw new InvalidArgumentError(`${name} is named twice.`);
  return [...earlier, { name, folder }];
}
