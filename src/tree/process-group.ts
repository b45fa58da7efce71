import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export interface Ended {
  /** Null if a signal ended it. */
  readonly status: number | null;
  readonly timedOut: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

export interface GroupOptions {
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
}

/** At the timeout, kills the program and all that it has started. git's helpers would outlive git alone. */
export async function runInGroup(
  program: string,
  args: readonly string[],
  { cwd, env, timeoutMs }: GroupOptions,
): Promise<Ended> {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    try {
      process.kill(-Number(child.pid), "SIGKILL");
    } catch {
      // The group has just ended, or the system has no groups.
      child.kill("SIGKILL");
    }
  }, timeoutMs);
  try {
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status: child.exitCode, timedOut, stdout, stderr };
  } finally {
    clearTimeout(timer);
  }
}
