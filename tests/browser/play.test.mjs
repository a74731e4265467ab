// Running kernels in the published book, opened from disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { markedLines, openBrowser, openPage, press, run, statusOf, textOf, type, url } from "./browser.mjs";
import { answerBox, clbook, copy, kernel } from "./course.mjs";
import { until } from "./server.mjs";

const open = (...what) => openPage(browser, ...what);
let browser;
before(async () => (browser = await openBrowser()));
after(() => browser.close());

test("a page that is only read loads none of it", async (t) => {
  const page = await open(t, "index.html");
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  for (const name of ["en/reduction.html", "index.html"]) await page.goto(url(name));
  assert.deepEqual(loaded.filter((address) => /play\/|workbook\.js|words-/.test(address)), []);
});

test("an edited filter shows its picture, and mistakes mark their lines", async (t) => {
  const page = await open(t, "zh/sobel.html");
  const filter = page.locator("figure.listing.playable", { hasText: "sqrt(" }).first();
  const text = (await filter.locator("pre code").textContent()).trimEnd();
  await type(filter, text.replace("sqrt(", "0.5f * sqrt("));
  assert.match(await run(filter), /运行失败/);
  await until(() => filter.locator("img[alt='sobel-edges.png']").evaluate((image) => image.naturalWidth > 100));
  for (const line of ["nonsense;", "<<nowhere>>"]) {
    await type(filter, `\n${line}\n${text}`);
    await run(filter);
    assert.deepEqual(await markedLines(filter), ["2"], line);
  }
});

test("an endless loop leaves the page responsive, and Stop ends it", async (t) => {
  const page = await open(t, "en/tools/playground.html");
  const box = page.locator(".playground");
  await type(box, "kernel void spin(global int *x) { for (int i = 0; i < 1000000; i++) x[get_global_id(0)] += i; }");
  await box.locator("[name=range]").fill("1048576");
  await press(box, "Run");
  await box.locator("[name='x.length']").waitFor();
  await until(() => page.workers().length === 1);
  await press(box, "Stop");
  await until(async () => (await statusOf(box)) === "Stopped." && page.workers().length === 0);
  await box.locator("[name=range]").fill("8");
  await type(box, "kernel void spin(global int *x) { for (;;) continue; }");
  assert.match(await run(box), /Does it ever end/);
});

test("the landing page runs a kernel in one click, and finds the race that it suggests", async (t) => {
  const page = await open(t, "index.html");
  const box = page.locator(".playground");
  await press(box, "Run on the simulator");
  await box.locator(".status.passed").waitFor();
  assert.deepEqual((await box.locator(".values").nth(1).locator("span").allTextContents()).slice(0, 9), [..."76543210", "15"]);
  assert.deepEqual(await markedLines(box, "cost"), ["4", "5", "6", "7"]);
  await type(box, (await textOf(box)).replace(/.*barrier.*\n/, ""));
  assert.match(await run(box), /data race on shared/);
  assert.deepEqual(await markedLines(box), ["5", "6"]);
});

test("the playground takes values as people type them, names bad ones, and a link runs nothing", async (t) => {
  const page = await open(t, "en/tools/playground.html");
  const box = page.locator(".playground");
  const code = "// <b>中文</b> & 100%\nkernel void f(global float2 *v, uchar k) { v[get_global_id(1) * 2 + get_global_id(0)] *= k; }";
  await type(box, code);
  await run(box);
  const set = (name, value) => box.locator(`[name='${name}']`).fill(value);
  for (const [name, value] of Object.entries({ range: "2×2", group: "１， 2", "v.values": "1.5f，2 …", "k.values": "2" })) await set(name, value);
  await run(box);
  assert.deepEqual(await box.locator(".values span").allTextContents(), ["3", "4", "5", "6", "7", "8", "9", "10"]);
  for (const [name, value, words] of [["k.values", "300", /300 does not fit in uchar/], ["k.values", "two", /write numbers/], ["v.length", "9e9", /length must be/], ["group", "3, 1", /divide/]]) {
    const old = await box.locator(`[name='${name}']`).inputValue();
    await set(name, value);
    assert.match(await run(box), words);
    await set(name, old);
  }
  await press(box, "Copy link");
  const other = await open(t, await box.locator(".address").inputValue());
  await other.getByText("This came from a link").waitFor();
  assert.equal(await textOf(other), code);
  assert.equal(await other.evaluate(() => "clbookEngine" in window), false);
  await run(other.locator(".playground"));
  assert.equal(await other.locator(".values span").last().textContent(), "10");
});

test("answers and progress outlast a reload, and travel to answers/ and back as one file", async (t) => {
  const page = await open(t, "en/vector-add.html");
  const box = answerBox(page, "saxpy");
  const solution = `// 我的\n${kernel("vector-add/saxpy", "solution")}`;
  await type(box, solution);
  await run(box);
  await page.reload();
  await box.locator(".status.passed").waitFor();
  assert.match(await page.locator(".menu [data-slug=vector-add] .progress").textContent(), /1\//);
  const [download] = await Promise.all([page.waitForEvent("download"), press(box, "Save all to a file")]);
  fs.mkdirSync(`${copy}/answers/vector-add`, { recursive: true });
  fs.writeFileSync(`${copy}/answers/vector-add/saxpy.cl`, "on disk\n");
  const earlier = clbook("unpack", await download.path()).match(/answers\S*\.bak/)[0];
  assert.deepEqual([`${copy}/${earlier}`, `${copy}/answers/vector-add/saxpy.cl`].map((file) => fs.readFileSync(file, "utf8")), ["on disk\n", `${solution}\n`]);
  assert.match(clbook("pack", "all.json"), /Wrote all.json/);

  const fresh = await open(t, "zh/vector-add.html");
  const there = answerBox(fresh, "saxpy");
  await type(there, "别的");
  await there.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from('{"format": 1, "answers": {"a": 3}}') });
  await there.getByText("没有做任何改动").waitFor();
  await there.locator("input[type=file]").setInputFiles(`${copy}/all.json`);
  await there.locator(".status.passed").waitFor();
  assert.deepEqual([await textOf(there), await there.locator(".version pre").allTextContents()], [solution, ["别的"]]);
});

test("a browser that stores nothing says so, and still checks", async (t) => {
  const page = await open(t, "index.html");
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("denied", "SecurityError"); } }));
  await page.goto(url("en/vector-add.html"));
  const box = answerBox(page, "saxpy");
  await type(box, kernel("vector-add/saxpy", "solution"));
  assert.match(await run(box), /Not saved: this browser[^]*Passed\./);
});
