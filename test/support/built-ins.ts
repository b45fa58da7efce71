import { syncBuiltinESMExports } from "node:module";
import { onTestFinished, vi } from "vitest";

/** Until the test ends. Unlike `vi.mock`, it reaches modules that are already loaded, so none is loaded anew. */
export function spyOnBuiltIn(module, name) {
  const spy = vi.spyOn(module, name);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}
