// Runs a file of kernels on the simulator, on PoCL or under Oclgrind.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const PARAMETERS = "(global const ulong *in, global ulong *out)";

const commands = {
  simulator: [resolve("build/tests/sim-runner")],
  pocl: ["env", "CLBOOK_DEVICE=cpu", resolve("build/tests/runner")],
  oclgrind: ["oclgrind", "--data-races", "--uninitialized", "--log", "log", resolve("build/tests/runner")],
};

export function run(where, source, { input = [0n], items = 1, group = 1, words = 1, options = "", env = {} } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "sim-"));
  writeFileSync(join(cwd, "k.cl"), source);
  writeFileSync(join(cwd, "in"), BigUint64Array.from(input));
  const [command, ...rest] = commands[where];
  const log = where === "simulator" ? { CLBOOK_SIM_LOG: "log", ASAN_OPTIONS: "detect_stack_use_after_return=1" } : {};
  const result = spawnSync(command, [...rest, "k.cl", options, items, group, words].map(String), {
    cwd,
    env: { ...process.env, ...log, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  const outputs = {};
  for (const name of readdirSync(cwd).filter((file) => !["k.cl", "in", "log"].includes(file))) {
    outputs[name] = new BigUint64Array(new Uint8Array(readFileSync(join(cwd, name))).buffer);
  }
  const text = existsSync(join(cwd, "log")) ? readFileSync(join(cwd, "log"), "utf8") : "";
  rmSync(cwd, { recursive: true });
  if (/Sanitizer|runtime error/.test(result.stderr)) throw new Error(result.stderr);
  const records = (type) =>
    text
      .split("\n")
      .filter((line) => line.startsWith(`${type}\t`))
      .map((line) => Object.fromEntries(line.split("\t").map((field) => field.split(/=(.*)/))));
  return { ...result, outputs, log: text, findings: records("finding"), costs: records("cost"), launches: records("launch") };
}

/** A seeded generator of whole numbers below `n`. */
export function dice(seed) {
  let state = BigInt(seed) * 2654435761n + 1n;
  return (n) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % n;
  };
}
