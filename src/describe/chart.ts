import type { ChartSetting } from "../model/inventory.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import { masked } from "../model/secrets.js";
import { asText } from "../model/values.js";

export function describeChartSetting({ form, values }: ChartSetting): Prose {
  switch (form) {
    case "text":
      return values[0] ? code(asText(masked(values[0]))) : "the chart's default";
    case "namespaces":
      return values.includes("*") ? "in all namespaces" : `in ${codeList(values)}`;
    case "tools":
      return `${count(values.length, "tool")} served`;
    case "identity":
      return values.length === 0 ? "acts as the caller" : "acts as its own ServiceAccount";
    case "rbac": {
      if (values.length === 0) return "no role";
      if (values.includes("*")) return "every verb on every resource";
      const secrets = values.includes("read Secrets");
      const extra = values.length - 1 - Number(secrets);
      return `read-only${secrets ? ", with Secrets" : ""}${extra > 0 ? ` and ${count(extra, "more rule")}` : ""}`;
    }
  }
}
