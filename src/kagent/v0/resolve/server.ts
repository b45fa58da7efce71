import { providerOf, type ClusterObject } from "../../../cluster/cluster.js";
import { followHost } from "../../../cluster/hosts.js";
import type { ReferenceReason } from "../../../model/causes/references.js";
import type { Manifest } from "../../../model/manifest.js";
import { query } from "../../../model/query-cache.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { nameOf, partsOf, type Subject } from "../../../model/subject.js";
import type { ToolList } from "../../../model/tool-list.js";
import { listAt, textAt } from "../../../model/values.js";
import { installationFor, installationsOf } from "../../chart/installation.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { listOfServer } from "../../tool-lists.js";
import type { Setting } from "../read/common.js";
import { discoveredTools } from "../read/servers.js";

/** What an `mcpServer` reference yields. */
export interface Server {
  readonly subject: Subject;
  /** Undefined when we cannot see it. */
  readonly object?: ClusterObject;
  readonly url?: string;
  /** Why kagent cannot make a URL of it. */
  readonly noUrl?: ReferenceReason;
  readonly sse: boolean;
  readonly headers: readonly Setting[];
  /** kagent's own tool server, however it is referenced. */
  readonly builtIn: boolean;
  /** The 1.0 controller's own server, `kagent-api`. */
  readonly isApi: boolean;
  /** Its tools, where they are known. */
  readonly offers?: readonly string[];
  readonly list?: ToolList;
}

type Endpoint = Pick<Server, "url" | "noUrl"> & Partial<Pick<Server, "sse" | "headers">>;

const ANNOTATION = "kagent.dev/mcp-service";
const TOOLS_IMAGE = /(^|\/)kagent-dev\/(kagent\/)?tools(:|@|$)/;

function serviceEndpoint({ body, name, namespace }: Manifest): Endpoint {
  const annotation = (suffix: string): string =>
    textAt(body, "metadata", "annotations", `${ANNOTATION}-${suffix}`);
  const ports = listAt(body, "spec", "ports");
  const written = annotation("port");
  if (written && !/^[-+]?\d+$/.test(written) && !hasPlaceholder(written)) {
    return { noUrl: { is: "port-not-a-number", written } };
  }
  const marked =
    ports.length === 1 ? ports[0] : ports.find((port) => textAt(port, "appProtocol").toLowerCase() === "mcp");
  const port = written && Number(written) !== 0 ? written : textAt(marked, "port");
  if (!port) return { noUrl: { is: "port-ambiguous", count: ports.length } };
  return {
    url: `http://${name}.${namespace}:${port}${annotation("path") || "/mcp"}`,
    sse: annotation("protocol") === "SSE",
  };
}

function endpointOf(cluster: EnvironmentModel, object: ClusterObject): Endpoint {
  if (object.kind === "Service") return serviceEndpoint(object);
  const spec = cluster.spec(object.subject);
  if (spec?.is === "remote-server") return { url: spec.url.name, sse: spec.sse, headers: spec.headers };
  if (spec?.is !== "hosted-server") return {};
  if (spec.port === 0) return { noUrl: { is: "port-zero" } };
  return { url: `http://${object.name}.${object.namespace}:${spec.port}/mcp` };
}

export const resolveServer = query((cluster: EnvironmentModel, subject): Server => {
  const object = providerOf(cluster, subject);
  const endpoint = object ? endpointOf(cluster, object) : {};
  const behind = followHost(cluster, endpoint.url ?? "", partsOf(subject).namespace).services;
  const own = installationFor(cluster.installation, subject);
  const toolServer = [own, ...installationsOf(cluster.installation)]
    .map((each) => each.toolServer)
    .find(({ service }) => behind.includes(service));
  const runsToolsImage = behind.some((service) => {
    const spec = cluster.spec(providerOf(cluster, service)?.subject ?? service);
    return spec?.is === "hosted-server" && TOOLS_IMAGE.test(spec.pod.image?.name ?? "");
  });
  const namedLikeIt = [subject, ...behind].some((each) => /kagent-tool(s|-server)$/.test(nameOf(each)));
  const discovered = [object, cluster.snapshot.get(subject)]
    .map((each) => each && discoveredTools(each.body))
    .find(Boolean);
  return {
    subject,
    object,
    sse: false,
    headers: [],
    ...endpoint,
    isApi: own.apiService !== undefined && behind.includes(own.apiService),
    builtIn: toolServer !== undefined || runsToolsImage || namedLikeIt,
    offers: discovered ?? toolServer?.tools,
    list:
      cluster.findList &&
      listOfServer(cluster.findList, subject, behind, (each) => providerOf(cluster, each)?.origin.path ?? ""),
  };
});
