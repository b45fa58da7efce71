import type { Review, Verdict } from "../model/review.js";

export const LIST_FORMATS = ["text", "markdown", "json"] as const;
export const FORMATS = [...LIST_FORMATS, "sarif"] as const;
export const EXIT_TROUBLE = 2;
export const EXIT_STATUS: Readonly<Record<Verdict, number>> = { pass: 0, fail: 1, "needs-approval": 3 };

export interface OutputOptions {
  readonly format: (typeof FORMATS)[number];
  readonly lint?: boolean;
  readonly verbose?: boolean;
  readonly baseName?: string;
}

export interface ListOptions {
  readonly repo?: string;
  readonly format: (typeof LIST_FORMATS)[number];
}

export async function printReview(review: Review, options: OutputOptions): Promise<void> {
  const report = await render(review, options);
  process.exitCode = EXIT_STATUS[review.verdict];
  process.stdout.write(report);
}

export function wantsColour(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv): boolean {
  return stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
}

async function render(review: Review, { format, lint, baseName }: OutputOptions): Promise<string> {
  switch (format) {
    case "json":
      return (await import("../report/json.js")).renderJson(review);
    case "sarif":
      return (await import("../report/sarif.js")).renderSarif(review);
    case "markdown":
      return (await import("../report/markdown.js")).renderMarkdown(review, {
        maxBytes: Infinity,
        lint,
        baseName,
      });
    case "text":
      return (await import("../report/text.js")).renderText(review, {
        colour: wantsColour(process.stdout, process.env),
        lint,
      });
  }
}
