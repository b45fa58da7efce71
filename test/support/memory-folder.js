import { existsSync, readFileSync, statfsSync } from "node:fs";

const FOLDER = "/dev/shm";
const LEAST_BYTES = 2 ** 30;

/** A folder in memory with room for the tests' repositories, from which their programs may run. */
export function memoryFolder() {
  if (!existsSync("/proc/mounts")) return undefined;
  const mount = readFileSync("/proc/mounts", "utf8")
    .split("\n")
    .findLast((line) => line.includes(` ${FOLDER} tmpfs rw`));
  if (!mount || mount.includes("noexec")) return undefined;
  const { bavail, bsize } = statfsSync(FOLDER);
  return bavail * bsize >= LEAST_BYTES ? FOLDER : undefined;
}
