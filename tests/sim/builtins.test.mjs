// Every built-in function of numbers gives what PoCL gives, on edge values.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PARAMETERS, run } from "./run.mjs";

const view = new DataView(new ArrayBuffer(8));
const bitsOf = (type, x) => (type === "float" ? (view.setFloat32(0, x), BigInt(view.getUint32(0))) : (view.setFloat64(0, x), view.getBigUint64(0)));
const realOf = (type, bits) => (type === "float" ? (view.setUint32(0, Number(bits & 0xffffffffn)), view.getFloat32(0)) : (view.setBigUint64(0, bits), view.getFloat64(0)));
const SIZES = { char: 1, uchar: 1, short: 2, ushort: 2, int: 4, uint: 4, long: 8, ulong: 8, float: 4, double: 8 };
const isReal = (type) => type === "float" || type === "double";
const unsigned = (type) => ({ 1: "uchar", 2: "ushort", 4: "uint", 8: "ulong" })[SIZES[type]];

function edges(type) {
  if (isReal(type)) {
    const sizes = [0, 0.25, 0.5, 1, 1.5, 2.5, 3, 7.3, 127.5, 65519, 2 ** 31, 1e-40, 1e30, Infinity];
    return [...sizes, ...sizes.map((x) => -x), NaN].map((x) => bitsOf(type, x));
  }
  const top = 1n << BigInt(8 * SIZES[type] - 1);
  return [0n, 1n, 2n, 7n, 100n, top / 3n, top - 1n, top, top + 1n, -100n, -2n, -1n, 0x1000001n].map((x) => BigInt.asUintN(64, x));
}

// Each case is [expression of x, y, z and the small int n; the result's type; tolerance in ulp].
function compare(type, cases) {
  const input = edges(type), count = input.length, items = count * count;
  const get = (index) => `as_${type}((${unsigned(type)})in[${index}])`;
  const source = `kernel void k${PARAMETERS} {
    uint i = get_global_id(0); int n = i / ${count} % 9 - 4, e; typedef ${type} T; T w;
    T x = ${get(`i % ${count}`)}, y = ${get(`i / ${count}`)}, z = ${get(`(i * 7 + i / ${count}) % ${count}`)};
    ${cases.map(([text, result], c) => `out[${c * items} + i] = as_${unsigned(result)}((${result})(${text}));`).join("\n")} }`;
  const [ours, theirs] = ["simulator", "pocl"].map((where) => run(where, source, { input, items, words: items * cases.length }));
  assert.equal(ours.status + theirs.status, 0, ours.stderr + theirs.stderr);
  assert.deepEqual(ours.findings, []);
  const wrong = cases.flatMap(([text, result, ulp = 0], c) => {
    for (let i = 0; i < items; i++) {
      const a = ours.outputs.k[c * items + i], b = theirs.outputs.k[c * items + i];
      const [p, q] = isReal(result) ? [realOf(result, a), realOf(result, b)] : [a, b];
      if (a === b || Object.is(p, q) || (ulp && (p === q || (a > b ? a - b : b - a) <= ulp))) continue;
      const shown = (index) => (isReal(type) ? realOf(type, input[index]) : input[index]);
      return [`${text} of ${shown(i % count)}, ${shown(Math.floor(i / count))}: ${p}, and PoCL has ${q}`];
    }
    return [];
  });
  assert.deepEqual(wrong, []);
}

const calls = (names, args, result, ulp) => names.split(" ").map((name) => [`${name}(${args})`, result, ulp]);

function conversions(from) {
  return Object.keys(SIZES).flatMap((to) =>
    ["", "_rte", "_rtz", "_rtp", "_rtn"].flatMap((mode) => {
      if (isReal(to)) return [[`convert_${to}${mode}(x)`, to]];
      if (!isReal(from)) return mode ? [] : calls(`convert_${to} convert_${to}_sat`, "x", to);
      return [[`convert_${to}_sat${mode}(isnan(x) ? 0 : x)`, to], [`convert_${to}${mode}(fabs(x) < 100 ? fabs(x) : 0)`, to]];
    }),
  );
}

for (const type of Object.keys(SIZES).filter((name) => !isReal(name))) {
  test(`functions of ${type}`, () => {
    const wide = Object.keys(SIZES)[Object.keys(SIZES).indexOf(type) + 2];
    compare(type, [
      ...calls("abs clz popcount", "x", type),
      ...calls("abs_diff add_sat sub_sat hadd rhadd max min mul_hi rotate", "x, y", type),
      ...calls("mad_hi mad_sat bitselect select", "x, y, z", type),
      ["clamp(x, min(y, z), max(y, z))", type],
      ...(SIZES[type] < 8 ? [[`upsample(x, (${unsigned(type)})y)`, wide]] : []),
      ...(SIZES[type] === 4 ? [["mul24(x >> 9, y >> 9)", type], ["mad24(x >> 9, y >> 9, z)", type]] : []),
      ...(type[0] === "u" ? [] : calls("any all", `(${type}3)(x, y, z)`, "int")),
      ...["<<", ">>", "<", ">=", "==", "&&"].map((mark) => [`((${type}2)(x, y) ${mark} (${type}2)(y, z)).x`, type]),
      [`select((${type}4)x, (${type}4)y, (${type}4)z).w`, type],
      [`shuffle((${type}4)(x, y, z, 5), (${unsigned(type)}2)(i, z)).y`, type],
      [`shuffle2((${type}2)(x, y), (${type}2)(z, 5), (${unsigned(type)}8)i).s7`, type],
      ...conversions(type),
    ]);
  });
}

for (const type of ["float", "double"]) {
  test(`functions of ${type}`, () => {
    const tame = (name) => `(fabs(${name}) < 200 && fabs(${name}) > 0.1f ? ${name} : 2)`;
    const [a, b, c] = ["x", "y", "z"].map(tame), v = `(${type}3)(${a}, ${b}, ${c})`;
    compare(type, [
      ...calls("ceil floor rint round trunc fabs logb sign", "x", type),
      ...calls("acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc exp exp2 exp10", "x", type, 16),
      ...calls("expm1 log log2 log10 log1p rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma degrees radians", "x", type, 16),
      ...calls("copysign fdim fmod nextafter remainder step", "x, y", type),
      ...calls("fmax fmin maxmag minmag atan2 atan2pi hypot pow powr", "x, y", type, 16),
      ...calls("ldexp pown rootn", "x, n", type, 16),
      ...calls("max min", `${a}, ${b}`, type),
      ["fma(x, y, z)", type],
      ["lgamma(x)", type, 64],
      ["ilogb(x)", "int"],
      [`isnan(nan((${unsigned(type)})i))`, "int"],
      ...calls("mad mix", `fabs(${a}), fabs(${a}) + 1, fabs(${c})`, type, 16),
      ...calls("clamp", `${a}, fmin(${b}, ${c}), fmax(${b}, ${c})`, type),
      [`smoothstep((T)-3, (T)8, ${a})`, type, 16],
      ...["fract", "modf", "sincos"].flatMap((name) => [[`${name}(x, &w)`, type, 4], ["w", type, 4]]),
      ...["frexp(x, &e)", `remquo(${a}, ${b}, &e)`, `lgamma_r(fabs(${a}) - 0.3f, &e)`].flatMap((call) => [[call, type, 1 << 12], ["e", "int"]]),
      ...calls("isfinite isinf isnan isnormal", "x", "int"),
      ["signbit(isnan(x) ? 0 : x)", "int"],
      ...calls("isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered isunordered", "x, y", "int"),
      [`isless((${type}2)x, (${type}2)y).y`, "long"],
      ...calls("dot", `${v}, ${v}`, type, 8),
      ...calls("distance", `${v}, -${v}`, type, 8),
      ...calls("length", v, type, 8),
      [`normalize(${v}).y`, type, 8],
      [`cross(rint(${v}), rint(${v}.yzx)).z`, type, 1],
      ...(type === "float" ? calls("half_sqrt native_sqrt half_recip native_exp2 half_log2 fast_length", `fabs(${a}) / 4 + 2`, type, 8192) : []),
      ...["", "_rtz", "_rtp", "_rtn"].map((mode) => [`(vstore_half${mode}(x, 0, (half *)&e), vload_half(0, (half *)&e))`, "float"]),
      ...conversions(type),
    ]);
  });
}
