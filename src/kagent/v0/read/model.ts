import type { KeyPath } from "../../../model/location.js";
import {
  dataSource,
  readLiterals,
  readTls,
  type AllowedNamespaces,
  type DataSource,
  type Setting,
  type Tls,
} from "./common.js";
import type { Cursor, Named } from "./cursor.js";

export interface ModelSpec {
  readonly is: "model";
  readonly provider: string;
  readonly model: string;
  /** Where prompts go: a URL, or a vendor's host with its project as the path. */
  readonly endpoint: Named;
  readonly endpointFrom?: DataSource;
  /** Where credentials go, if that is elsewhere. */
  readonly authEndpoint?: Named;
  /** The provider's block, if it is needed and not there. */
  readonly missingBlock?: string;
  readonly apiKey?: DataSource;
  readonly passthrough?: KeyPath;
  readonly tokenExchange: boolean;
  readonly headers: readonly Setting[];
  readonly tls: Tls;
  /** 0.x shares no model. */
  readonly allowedNamespaces?: AllowedNamespaces;
}

interface Provider {
  readonly block: string;
  /** The block's field that holds the URL. */
  readonly urlField?: string;
  readonly vendor?: (block: Cursor) => string;
  readonly needsBlock?: true;
}

function vertex(block: Cursor): string {
  return `https://${block.at("location").text()}-aiplatform.googleapis.com/projects/${block.at("projectID").text()}`;
}

const PROVIDERS: ReadonlyMap<string, Provider> = new Map<string, Provider>([
  ["OpenAI", { block: "openAI", urlField: "baseUrl", vendor: () => "https://api.openai.com/v1" }],
  ["Anthropic", { block: "anthropic", urlField: "baseUrl", vendor: () => "https://api.anthropic.com" }],
  ["Mistral", { block: "mistral", urlField: "baseUrl", vendor: () => "https://api.mistral.ai" }],
  ["Gemini", { block: "gemini", vendor: () => "https://generativelanguage.googleapis.com" }],
  ["AzureOpenAI", { block: "azureOpenAI", urlField: "azureEndpoint", needsBlock: true }],
  ["Ollama", { block: "ollama", urlField: "host", needsBlock: true }],
  ["GeminiVertexAI", { block: "geminiVertexAI", vendor: vertex, needsBlock: true }],
  ["AnthropicVertexAI", { block: "anthropicVertexAI", vendor: vertex, needsBlock: true }],
  [
    "Bedrock",
    {
      block: "bedrock",
      vendor: (block) => `https://bedrock-runtime.${block.at("region").text()}.amazonaws.com`,
      needsBlock: true,
    },
  ],
  ["SAPAICore", { block: "sapAICore", urlField: "baseUrl", needsBlock: true }],
  ["Foundry", { block: "foundry", urlField: "endpoint", needsBlock: true }],
]);

export function readModel(spec: Cursor, namespace: string): ModelSpec {
  const name = spec.at("provider").text() || "OpenAI";
  const provider = PROVIDERS.get(name) ?? { block: name };
  const block = spec.at(provider.block);
  const written = provider.urlField ? block.at(provider.urlField).named() : undefined;
  const token = block.at("azureAdToken").named();
  const from = block.at("endpointFrom");
  // The second is what v1alpha1 calls it.
  const secretField = spec.at("apiKeySecret").present ? "apiKeySecret" : "apiKeySecretRef";
  return {
    is: "model",
    provider: name,
    model: spec.at("model").peek(),
    endpoint: written ?? {
      name: provider.vendor?.(block) ?? "",
      keys: block.present ? block.keys : spec.at("provider").keys,
    },
    endpointFrom: dataSource(
      "ConfigMap",
      namespace,
      from.at("name").unrecorded(),
      from.at("key").unrecorded(),
    ),
    authEndpoint: block.at("authUrl").named(),
    missingBlock: provider.needsBlock && !block.present ? provider.block : undefined,
    apiKey: dataSource("Secret", namespace, spec.at(secretField), spec.at("apiKeySecretKey")),
    passthrough: spec.at("apiKeyPassthrough").flag(),
    tokenExchange: block.at("tokenExchange").present,
    headers: [
      ...readLiterals(spec.at("defaultHeaders")),
      ...(token ? [{ name: "azureAdToken", keys: token.keys, literal: token.name }] : []),
    ],
    tls: readTls(spec.at("tls"), namespace),
  };
}
