// What the compiler accepts, and what it says when it does not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PARAMETERS, run } from "./run.mjs";

const inKernel = (body) => `kernel void k${PARAMETERS}\n{\n${body}\n}\n`;

test("the corners of the language give what PoCL gives, however the file was saved", () => {
  const source = readFileSync("tests/sim/language.cl", "utf8");
  const settings = { input: [33n, 1n, 5n, 9n], items: 96, group: 48, words: 64, options: "-w -D FROM_OPTIONS=4" };
  const theirs = run("pocl", source, settings);
  for (const text of [source, source.replaceAll("\n", "\r\n")]) {
    const ours = run("simulator", text, settings);
    assert.equal(ours.status + theirs.status, 0, ours.stderr + theirs.stderr);
    assert.deepEqual(ours.findings, []);
    assert.deepEqual(ours.outputs, theirs.outputs);
    assert.equal(ours.stdout, theirs.stdout);
  }
});

// PoCL refuses each of these too.
const mistakes = [
  ["int x = 1\nint y;", "3:10: error: expected ';' at the end of this line"],
  ["int i = get_gobal_id(0);", "3:9: error: use of undeclared identifier 'get_gobal_id'; did you mean 'get_global_id'?"],
  ["out[threadIdx.x] = 0;", "OpenCL has get_local_id(0)"],
  ["out[0] = 1；", "'；' only looks like ';'"],
  ["in[0] = 1;", "3:7: error: what this points at is read-only"],
  ["out[0.5f] = 1;", "an index must be an integer"],
  ["float x = 2f;", "write 2.0f"],
  ["float x = 1.5f % 2;", "use fmod()"],
  ["int half = 2;", "'half' is a keyword"],
  ["int local = 2;", "'local' is a keyword"],
  ["float4 v = (float4)(1, 2);", "needs 4 values"],
  ["float4 v = (int4)1;", "use convert_float4()"],
  ["float4 v = 1; v = v * 0.5;", "ends in f"],
  ["int2 v = 1; if (v) v.z = 1;", "a vector cannot be a condition"],
  ["int2 v = 1; v.z = 1;", "has no part '.z'"],
  ["out[0] = min(1, in[0]);", "the call to 'min' is ambiguous for (int, ulong)"],
  ["atomic_add((global float *)out, 1.0f);", "works on an int or a uint"],
  ["local int x = 0;", "cannot have an initializer"],
  ["if (in[0]) { local int x; }", "outermost block"],
  ["int a[in[0]];", "known when compiling"],
  ["ulong *p = out;", "changes the address space"],
  ["int x; float x;", "redefinition of 'x'"],
  ["break;", "belongs in a loop"],
  ["return 1;", "cannot return a value"],
  ["if (in[0]) {", "never closed"],
  ["/* open", "never closed with */"],
  ["#include <stdio.h>", "a kernel needs none of C's own headers"],
  ["#if 1", "has no #endif"],
  ["}\nint counter;\nvoid f() {", "'constant' address space"],
  ["}\nkernel void j(float *x) {", "needs an address space"],
];

test("a mistake is named at its line and column, and is one to PoCL too", () => {
  for (const [body, words] of mistakes) {
    const { stderr, status } = run("simulator", inKernel(body));
    assert.ok(status === 1 && stderr.includes(words) && /^<source>:\d+:\d+: error/.test(stderr), `${body}\n${stderr}`);
    assert.match(run("pocl", inKernel(body)).stderr, /CL_BUILD_PROGRAM_FAILURE/, body);
  }
});

const nested = (n, open, middle, close) => open.repeat(n) + middle + close.repeat(n);
const doubling = (line) => Array.from({ length: 40 }, (_, i) => line(i + 1, i)).join("\n");
const refusals = [
  [inKernel('asm("exit;");'), "does not support inline assembly"],
  [inKernel("half h = 1;"), "does not support half arithmetic"],
  [inKernel("out[0] = work_group_reduce_add(1);"), "does not support OpenCL C 2.0's work-group functions"],
  [inKernel("int __attribute__((ext_vector_type(2))) x;"), "does not support the attribute 'ext_vector_type'"],
  [inKernel('printf("%d", 1.5f);'), "printf's '%d' is given a 'float'"],
  [`int f(int x) { return f(x); }\n${inKernel("f(1);")}`, "no recursion"],
  [inKernel(`out[0] = ${nested(5000, "(", "1", ")")};`), "nested more deeply"],
  [inKernel(nested(5000, "{", "", "}")), "nested more deeply"],
  [inKernel(`out[0] = ${"in[0] + ".repeat(5000)}1;`), "operations deep"],
  [`#define M0 1\n${doubling((i, j) => `#define M${i} M${j} M${j}`)}\nM40`, "over the limit of"],
  [`void f0() {}\n${doubling((i, j) => `void f${i}() { f${j}(); f${j}(); }`)}\n${inKernel("f40();")}`, "too large for the simulator"],
  [inKernel("int a[100000]; a[0] = 1;"), "128 KiB of private memory"],
  [" ".repeat(5 << 20), "over the limit of 4 MiB"],
  ['#include "k.cl"', "does a file include itself?"],
  ['#include "/dev/zero"', "is not UTF-8 text"],
];

test("what the simulator lacks, or is past its limits, is refused by name", () => {
  for (const [source, words] of refusals) {
    const { stderr, status } = run("simulator", source);
    assert.ok(status === 1 && stderr.includes(words), `${words}\n${stderr}`);
  }
  assert.match(run("simulator", inKernel(""), { items: 1 << 30 }).stderr, /over the limit/);
});

test("sub-groups have 32 lanes, and the last may be short", () => {
  const { outputs, findings } = run("simulator", inKernel(`uint i = get_local_id(0); out += 6 * i;
    out[0] = sub_group_reduce_add(i); out[1] = sub_group_scan_exclusive_add(1); out[2] = sub_group_broadcast(i, 2);
    out[3] = sub_group_shuffle_xor(i, 1); out[4] = sub_group_any(i == 3) + 2 * sub_group_all(i > 3);
    out[5] = sub_group_scan_inclusive_min(100 - i) + 1000 * get_sub_group_size();`), { items: 40, group: 40, words: 240 });
  assert.deepEqual(findings, []);
  assert.deepEqual([...outputs.k.slice(30, 36)].map(Number), [496, 5, 2, 4, 1, 32095]);
  assert.deepEqual([...outputs.k.slice(234)].map(Number), [284, 7, 34, 38, 2, 8061]);
});
