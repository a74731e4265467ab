// Findings and costs. Where Oclgrind looks for the same thing, it must agree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PARAMETERS, run } from "./run.mjs";

const LOCAL = "barrier(CLK_LOCAL_MEM_FENCE);", GLOBAL = "barrier(CLK_GLOBAL_MEM_FENCE);";
const source = (body) => `kernel void k${PARAMETERS} {
  local int t[64]; uint i = get_global_id(0), l = get_local_id(0); global int *o = (global int *)out;\n${body}\n}`;
const launch = { items: 128, group: 64, words: 128, input: Array(4096).fill(0n) };

// [the kernel from line 3, the finding as "kind line other", what Oclgrind says or null if it is blind]
const cases = [
  [`t[l] = i; ${LOCAL}\no[i] = t[63 - l];`, "", ""],
  ["t[l] = i;\no[i] = t[l ^ 1];", "race 4 3", "data race"],
  [`t[l] = i; ${GLOBAL}\no[i] = t[63 - l];`, "race 4 3", "data race"],
  [`t[l] = i; ${LOCAL} o[i] = t[63 - l];\nt[l] = 0;`, "race 3 4", "data race"],
  [`o[i] = i; ${LOCAL}\no[128 + i] = o[i ^ 1];`, "race 4 3", "data race"],
  [`o[i] = i; ${GLOBAL}\no[128 + i] = o[i ^ 1];`, "", ""],
  [`o[i] = i; ${GLOBAL}\no[128 + i] = o[i ^ 64];`, "race-across 3 4", "data race"],
  ["if (l == 0) o[0] = i;", "race-across 3 3", "data race"],
  ["o[0] = 7;", "", ""],
  ["((global char *)out)[i] = i;", "", ""],
  ["if (i == 0) o[0] = -1;\nif (i == 1) ((global char *)out)[2] = 1;", "race 4 3", "data race"],
  ["atomic_inc(o);", "", ""],
  ["atomic_inc(o);\nif (i == 5) o[1] = o[0];", "race-across 4 3", "data race"],
  ["out[i + 1] = 1;", "bad-write 3", "Invalid write"],
  ["o[i] = in[(int)i - 1];", "bad-read 3", "Invalid read"],
  ["o[i] = in[i - 1];", "bad-read 3", "Invalid read"],
  ["t[l + 1] = 0;", "bad-write 3", "Invalid write"],
  ["int a[4] = {0};\no[i] = a[l % 5];", "bad-read 4", null],
  ["o[i] = ((global int4 *)(in + 1))->x + (*(global int4 *)(in + 1)).lo.x;\nint4 v = *(global int4 *)(in + 1); o[i] = v.x;", "misaligned 4", null],
  ["o[i] = *(global int *)in[0];", "null-pointer 3", "Invalid read"],
  ["o[i] = t[l];", "unset 3 3", "Uninitialized value"],
  ["int x;\nif (l < 5) x = 1;\nif (x) o[i] = 1;", "unset 5 3", null],
  ["int x = x + 1;\no[i] = x;", "unset 4 3", null],
  ["int a[2]; a[0] = 1;\no[i] = a[l % 2];", "unset 4 4", null],
  ["int x = t[l];\no[i] = in[0] ? x : 1;", "", ""],
  ["int q = 1 / (int)in[0];\no[i] = q;", "divide-by-zero 3 4", null],
  [`if (l < 5) return;\n${LOCAL}`, "divergent-barrier 4", "divergence"],
  [`if (l & 1) {\n${LOCAL} o[i] = 1;\n} else {\no[i] = 2; ${GLOBAL} }`, "divergent-barrier 6 4", "divergence"],
  [`for (int n = 0; n <= l % 2; n++)\n${LOCAL}`, "divergent-barrier 4", "divergence"],
  ["async_work_group_copy(t, o, 64, 0);", "unwaited-copy 3", "without waiting"],
  ["t[l] = 1; event_t e =\nasync_work_group_copy(o + i - l, t, 64, 0);\nwait_group_events(1, &e);", "race 4 3", null],
  ["t[l] = i; sub_group_barrier(CLK_LOCAL_MEM_FENCE);\no[i] = t[l ^ 1];", "", null],
  ["t[l] = i; sub_group_barrier(CLK_LOCAL_MEM_FENCE);\no[i] = l < 32 ? 0 : t[l ^ 32];", "race 4 3", null],
  ["if (l & 1) o[i] = sub_group_reduce_add(1);", "divergent-call 3", null],
  ["while (!in[0])\no[i]++;", "step-limit 3", null],
];

const summary = ({ kind, line, other }) => [kind, line, other].filter(Boolean).join(" ");

test("each fault is found at its lines, the same on every run, and a sound kernel has none", () => {
  for (const [body, expected, theirs] of cases) {
    const ours = run("simulator", source(body), { ...launch, env: { CLBOOK_SIM_STEPS: "100000" } });
    assert.ok(expected ? ours.findings.map(summary).includes(expected) : !ours.findings.length, `${body}\n${ours.stderr}${ours.findings.map(summary)}`);
    assert.equal(run("simulator", source(body), { ...launch, env: { CLBOOK_SIM_STEPS: "100000" } }).log, ours.log);
    if (theirs === null) continue;
    const { log } = run("oclgrind", source(body), { ...launch, options: "-cl-opt-disable" });
    assert.ok(theirs ? log.includes(theirs) : !log, `${body}\n${log.slice(0, 500)}`);
  }
});

test("a lost update shows under every schedule, and a wait for an earlier group ends", () => {
  for (const CLBOOK_SIM_SCHEDULE of ["0", "1", "2"]) {
    const settings = { ...launch, env: { CLBOOK_SIM_SCHEDULE } };
    assert.ok(run("simulator", source("atomic_xchg(o, atomic_add(o, 0) + 1);"), settings).outputs.k[0] < 128n);
    const { outputs, findings } = run("simulator", source("if (l == 0) { while (atomic_add(o, 0) < i); atomic_add(o, 64); }"), settings);
    assert.deepEqual([outputs.k[0], findings], [128n, []]);
  }
});

test("costs follow the model", () => {
  const expected = [
    ["o[i] = 0;", { sectors: "16", fewest: "16", written: "512" }],
    ["x += in[i * 4];", { sectors: "128", fewest: "32", loads: "128", read: "1024" }],
    ["x += ((global const int *)in)[i + 1];", { sectors: "20", fewest: "16" }],
    ["x += in[7];", { sectors: "4" }],
    ["big[l] = 1;", { conflicts: undefined }],
    [LOCAL, { barriers: "2" }],
    ["big[64 + l * 32] = 1;", { conflicts: "124" }],
    ["big[2200 + l * 2] = 1;", { conflicts: "4" }],
    ["x += big[l / 8];", { conflicts: undefined }],
    ["((local int4 *)big)[600 + l] = 1;", { conflicts: undefined }],
    ["atomic_inc(o + 200);", { atomics: "128", contention: "128" }],
    ["if (l % 4 == 0)", {}],
    ["x++;", { lanes: "32", idle: "96", operations: "32" }],
  ];
  const { costs, findings } = run("simulator", source(`local int big[4096]; int x = 0;\n${expected.map(([line]) => line).join("\n")}`), launch);
  assert.deepEqual(findings, []);
  expected.forEach(([line, counts], i) => {
    const cost = costs.find((record) => Number(record.line) === i + 4);
    for (const [name, count] of Object.entries(counts)) assert.equal(cost[name], count, `${name} of ${line}`);
  });
});
