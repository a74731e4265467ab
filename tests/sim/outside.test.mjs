// clbook simulate, on programs that know nothing of clbook.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

const cwd = mkdtempSync(join(tmpdir(), "outside 书-"));
after(() => rmSync(cwd, { recursive: true }));
const env = { ...process.env, LANGUAGE: "en", XDG_CACHE_HOME: join(cwd, "cache") };
const simulate = (...words) => spawnSync(resolve("build/clbook"), ["simulate", ...words], { cwd, env, encoding: "utf8" });

function runKernel(body, ...options) {
  writeFileSync(join(cwd, "in"), new Uint8Array(8192));
  writeFileSync(join(cwd, "k.cl"), `kernel void k(global const int *in, global int *out) {\nint i = get_global_id(0);\n${body}\n}`);
  return simulate(...options, resolve("build/tests/runner"), "k.cl", "-DSTEP=8", "64", "64", "32");
}

test("costs go to the terminal and to a file, and nothing else is left behind", () => {
  const { status, stderr } = runKernel("out[i] = in[i * STEP];", "--costs=costs.tsv");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /<source>:3: In k, this touches 72 sectors where 16 would hold the data/);
  const rows = readFileSync(join(cwd, "costs.tsv"), "utf8").split("\n").map((row) => row.split("\t").slice(0, 4).join(" "));
  assert.deepEqual(rows, ["kernel line sectors conflicts", "k 2 0 0", "k 3 72 0", ""]);
  assert.deepEqual(readdirSync(cwd).sort(), ["costs.tsv", "in", "k", "k.cl"]);
});

test("a finding, or the program's own failure, is the exit status", () => {
  const { status, stderr } = runKernel("out[i + 1] = 0;");
  assert.equal(status, 1);
  assert.match(stderr, /<source>:3: Invalid write to out\[64\] by work-item 63/);
  assert.equal(simulate("sh", "-c", "exit 7").status, 7);
  assert.equal(simulate("no-such-program").status, 127);
  assert.equal(simulate("echo", "--help", "--costs=x").stdout, "--help --costs=x\n");
});

test("clinfo sees the simulator alone, and no query fails", () => {
  assert.equal(simulate("clinfo", "--list").stdout.match(/Device #/g).length, 1);
  const { stdout } = simulate("clinfo");
  assert.match(stdout, /Device Name +clbook simulator/);
  assert.doesNotMatch(stdout, /<[^>]*error/);
});

test("pyopencl's arrays, reductions and scans are right", () => {
  const script = `import numpy as n, pyopencl as cl, pyopencl.array as a, pyopencl.clmath as m
q = cl.CommandQueue(cl.create_some_context(False)); h = n.arange(1000, dtype=n.float32); x = a.to_device(q, h)
print(n.allclose((m.sqrt(x) * 2).get(), n.sqrt(h) * 2), a.sum(x).get(), a.cumsum(x).get()[-1])`;
  const { stdout, stderr } = simulate("/usr/bin/python3", "-c", script);
  assert.equal(stdout, "True 499500.0 499500.0\n", stderr);
});

test("a small CLBlast product is right", () => {
  writeFileSync(join(cwd, "blast.c"), `#include "lesson.h"\n#include <clblast_c.h>
    int main(void) { Lesson cl = lesson_open(); enum { N = 37 }; static float want[N * N], got[N * N];
      float *a = host_random_floats(N * N, -1, 1); cl_mem in = lesson_buffer(&cl, sizeof got, a), out = lesson_buffer(&cl, sizeof got, got);
      for (int i = 0; i < N * N * N; i++) want[i / N] += a[i / N / N * N + i % N] * a[i % N * N + i / N % N];
      CL_CHECK(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, N, N, N, 1, in, 0, N, in, 0, N, 0, out, 0, N, &cl.queue, NULL));
      lesson_read(&cl, out, sizeof got, got); check_floats("c", got, want, N * N, 1e-4); puts("right"); }`);
  const runtime = readdirSync("tangle/runtime").filter((name) => name.endsWith(".c")).map((name) => `tangle/runtime/${name}`);
  execFileSync("cc", ["-w", "-Itangle/runtime", "-o", join(cwd, "blast"), join(cwd, "blast.c"), ...runtime, "-lclblast", "-lOpenCL", "-lm"]);
  const { status, stdout, stderr } = simulate("./blast");
  assert.deepEqual([status, stdout], [0, "right\n"], stderr);
});
