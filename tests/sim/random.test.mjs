// Seeded random programs, with no undefined behaviour, give what PoCL gives. SEEDS=N tries more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dice, PARAMETERS, run } from "./run.mjs";

const INTEGERS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"];

function program(seed) {
  const roll = dice(seed), pick = (...list) => list[roll(list.length)];
  const scalars = Array.from({ length: 6 }, (_, i) => [pick(...INTEGERS), `v${i}`]);
  const vector = pick("uchar", "ushort", "uint", "ulong"), part = () => pick(..."xyzw");
  let loops = 0;
  const target = (d) => pick(() => pick(...scalars)[1], () => `a[(uint)${number(d)} % 5]`, () => `s.${pick("x", "y", "in.z[1]", "u.b[2]", "u.w")}`, () => `q.${part()}`, () => "*p")();
  const real = (d) => (d <= 0 ? pick("f", "0.75f", `(float)(char)${number(0)}`) : `(${real(d - 1)} ${pick("+", "-", "*")} ${real(d - 1)})`);
  function quad(d) {
    if (d <= 0) return pick("q", "r", `q.${part()}${part()}${part()}${part()}`, `((${vector}4)(q.hi, r.even))`);
    return pick(
      () => `(${quad(d - 1)} ${pick("+", "-", "&", "|", "^", "<<", ">>")} ${quad(d - 1)})`,
      () => `(${quad(d - 1)} + (${vector})${number(d - 1)})`,
      () => `(${quad(d - 1)} ${pick("<", "==", "&&")} ${quad(d - 1)} ? ${quad(d - 1)} : ~${quad(d - 1)})`,
      () => `((${vector}4)(${number(d - 1)}, ${quad(d - 1)}.yz, 9))`,
      () => `${pick("min", "add_sat", "rotate")}(${quad(d - 1)}, ${quad(d - 1)})`,
    )();
  }
  function number(d) {
    if (d <= 0) return pick(() => pick(...scalars)[1], () => pick("1", "(-7)", "200u", "0x7fffffff", "077L", "'a'", "s.in.z[0]", "table[id % 3]"))();
    return pick(
      () => `((${pick("uint", "ulong")})${number(d - 1)} ${pick("+", "-", "*")} (uint)${number(d - 1)})`,
      () => `(${number(d - 1)} ${pick("&", "|", "^", ">>", "<", "<=", ">", ">=", "==", "!=", "&&", "||")} ${number(d - 1)})`,
      () => `((ulong)${number(d - 1)} << ${number(d - 1)})`,
      () => `(${number(d - 1)} ${pick("/", "%")} ((${number(d - 1)} & 63) + 1))`,
      () => `(${number(d - 1)} ? ${number(d - 1)} : ${number(d - 1)})`,
      () => `(${pick("~", "!", `(${pick(...INTEGERS, "bool")})`)}${number(d - 1)})`,
      () => `((int)clamp(${real(2)}, -999.0f, 999.0f))`,
      () => `mix_up(${number(d - 1)}, ${pick("s", "turn(s)")})`,
      () => `${quad(d - 1)}.${part()}`,
      () => target(d - 1),
    )();
  }
  const block = (d, inLoop) => `{\n${Array.from({ length: 1 + roll(3) }, () => statement(d, inLoop)).join("\n")}\n}`;
  function statement(d, inLoop) {
    const i = `i${loops++}`, simple = [
      () => `${target(1)} ${pick("=", "=", "^=", "|=", ">>=")} ${number(3)};`,
      () => `${target(1)} += (ulong)${number(2)};`,
      () => `sum = sum * 31 + ${pick("q.x++", "--s.u.w", "a[2]--", "(*p)++")};`,
      () => pick(`q = ${quad(2)};`, `r.wzyx = ${quad(1)};`, `q.zx = q.xz;`, `r ^= ${quad(1)};`, "s = turn(s);", `f = clamp(${real(2)}, -9.0f, 9.0f);`),
      () => `if (${number(1)} & 1) ${inLoop ? pick("break", "continue") : "sum++"};`,
    ];
    if (d <= 0) return pick(...simple)();
    return pick(...simple,
      () => `if (${number(2)} & 1) ${block(d - 1, inLoop)} else ${block(d - 1, inLoop)}`,
      () => `for (int ${i} = ${number(1)} & 3; ${i} < 4; ${i}++) ${block(d - 1, true)}`,
      () => `{ int ${i} = id % 3; do ${block(d - 1, true)} while (${i}--); }`,
      () => `switch (${number(1)} & 3) { case 0: ${block(d - 1, inLoop)} case 2: ${block(d - 1, inLoop)} break; default: ${block(d - 1, inLoop)} }`,
      () => `if (${number(1)} & 1) goto ${i}; ${block(d - 1, inLoop)} ${i}:;`,
    )();
  }
  const meet = () => "shared[lid] = sum ^ v0; barrier(CLK_LOCAL_MEM_FENCE); sum += shared[(lid + 13) % 40]; barrier(CLK_LOCAL_MEM_FENCE);";
  return `kernel void k${seed}${PARAMETERS} {
    local ulong shared[40]; uint id = get_global_id(0), lid = get_local_id(0); ulong sum = id;
    ${scalars.map(([type, name], i) => `${type} ${name} = in[(id + ${i}) % 16] >> id;`).join(" ")}
    uint a[5] = {1, id}, *p = a + id % 5; S s = {.y = id, {{3, 4}}}; float f = id;
    ${vector}4 q = (${vector}4)(id, 2, v1, v2), r = 5;
    ${Array.from({ length: 3 }, () => block(3, false) + meet()).join("\n")}
    ${[...scalars.map(([, name]) => name), "a[0]", "a[2]", "a[4]", "s.x", "s.y", "s.u.w", "s.in.z[1]", "q.x", "q.w", "r.y", "(int)(f * 64)"].map((x) => `sum = sum * 31 + ${x};`).join(" ")}
    out[id] = sum; }`;
}

const shared = `#pragma OPENCL FP_CONTRACT OFF
  typedef struct { char x; long y; struct { short z[2]; } in; union { uchar b[4]; uint w; } u; } S;
  constant short table[] = {-3, 500, 7};
  S turn(S s) { s.y ^= s.x; s.in.z[0] = s.u.b[2]; return s; }
  uint mix_up(uint x, S s) { for (int i = 0; i < 3; i++) if (x >> i & 1) return x ^ s.y; return s.x; }\n`;

for (let first = 0; first < Number(process.env.SEEDS ?? 40); first += 10) {
  test(`random programs ${first} to ${first + 9}`, () => {
    const roll = dice(first), input = Array.from({ length: 16 }, () => (BigInt(roll(2 ** 31)) << 33n) + BigInt(roll(2 ** 31)));
    const source = shared + Array.from({ length: 10 }, (_, i) => program(first + i)).join("\n");
    const settings = { input, items: 80, group: 40, words: 80, options: "-w" };
    const ours = run("simulator", source, settings);
    const theirs = run("pocl", source, { ...settings, env: { POCL_WORK_GROUP_METHOD: "loops" } });
    assert.equal(ours.status + theirs.status, 0, ours.stderr + theirs.stderr);
    assert.deepEqual(ours.findings, []);
    assert.equal(Object.keys(ours.outputs).length, 10);
    for (const name of Object.keys(ours.outputs)) assert.deepEqual(ours.outputs[name], theirs.outputs[name], name);
  });
}
