// Running kernels in the published book, opened from disk.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { after, before, test } from "node:test";
import { BOOK, markedLines, openBrowser, openPage, press, run, statusOf, textOf, type, url } from "./browser.mjs";
import { ROOT, until } from "./server.mjs";

const SLUGS = fs.readdirSync(`${BOOK}/play/lessons`).map((name) => name.replace(".js", ""));
const kernel = (id, kind) => fs.readFileSync(`${ROOT}/kernels/${id}.${kind}.cl`, "utf8").replace(/.*\n/, "").trimEnd();
const exercisesOf = (slug) => (fs.existsSync(`${ROOT}/kernels/${slug}`) ? fs.readdirSync(`${ROOT}/kernels/${slug}`) : []).flatMap((name) => name.match(/(.*)\.solution\.cl/)?.[1] ?? []);
const answerBox = (page, name) => page.locator(`[data-graded="${name}"] > .listing.playable`).first();
const open = (...what) => openPage(browser, ...what);
let browser, copy;

before(async () => {
  browser = await openBrowser();
  copy = fs.mkdtempSync(`${os.tmpdir()}/clbook-`);
  for (const name of ["chapters", "tangle"]) fs.symlinkSync(`${ROOT}/${name}`, `${copy}/${name}`);
});

after(async () => {
  await browser.close();
  fs.rmSync(copy, { recursive: true });
});

function clbook(...words) {
  const { stdout, stderr } = spawnSync(`${ROOT}/build/clbook`, ["--kit=tangle", "--device=simulator", ...words], { cwd: copy, encoding: "utf8", env: { ...process.env, LANGUAGE: "en" } });
  return stdout + stderr;
}

test("every exercise gets the verdict, findings and costs that make grade gives", async (t) => {
  const page = await open(t, "index.html");
  const forms = { solution: (id) => kernel(id, "solution"), starter: (id) => kernel(id, "starter"), broken: (id) => kernel(id, "solution").replace(/barrier\([^)]*\)| < /, (old) => (old === " < " ? " <= " : "")) };
  const reports = {};
  const ids = SLUGS.flatMap((slug) => exercisesOf(slug).map((name) => `${slug}/${name}`));
  assert.equal(ids.length, fs.readdirSync(`${ROOT}/kernels`, { recursive: true }).filter((name) => name.endsWith(".solution.cl")).length);
  for (const [form, textFor] of Object.entries(forms)) {
    for (const id of ids) {
      fs.mkdirSync(`${copy}/answers/${id.split("/")[0]}`, { recursive: true });
      fs.writeFileSync(`${copy}/answers/${id}.cl`, `${textFor(id)}\n`);
    }
    reports[form] = clbook("grade").split(/^(?=\S)/m);
  }
  for (const id of ids) {
    const [slug, name] = id.split("/");
    if (!page.url().endsWith(`/${slug}.html`)) await page.goto(url(`en/${slug}.html`));
    for (const [form, textFor] of Object.entries(forms)) {
      const box = answerBox(page, name);
      await type(box, textFor(id));
      await run(box);
      const report = reports[form].find((part) => part.includes(` answers/${id}.cl\n`));
      const notes = await box.locator(".notes .fault, .notes .advice").evaluateAll((items) => items.map((item) => item.lastChild.data));
      assert.equal(await statusOf(box), report.startsWith("PASS") ? "Passed." : "Not yet.", `${id} ${form}`);
      assert.deepEqual(notes, report.match(/(?<=^ {4})[^ |].*/gm) ?? [], `${id} ${form}`);
      if (form !== "broken") assert.equal(report.startsWith("PASS"), form === "solution", `${id} ${form}`);
    }
  }
});

test("every run that the page offers passes or says why not, and shows no time", async (t) => {
  const page = await open(t, "index.html");
  const skipped = [];
  for (const slug of SLUGS) {
    await page.goto(url(`en/${slug}.html`));
    for (const place of await page.locator(".run.playable").all()) {
      await place.evaluate((element) => {
        for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(element);
      });
      await place.locator(".launch, .go").click();
      await place.locator(".status:is(.passed, .failed, .skipped)").waitFor({ timeout: 120_000 });
      const [said, name] = [await place.locator(".panel").innerText(), `${slug}/${await place.getAttribute("data-run")}`];
      if (said.includes("Nothing ran")) skipped.push(name);
      else assert.match(await statusOf(place), /^(Finished|This fails on purpose)\.$/, `${name}: ${said}`);
      assert.doesNotMatch(said, /\d *(ms|µs|GB\/s|GFLOP)/, name);
    }
  }
  const allowed = fs.readFileSync(`${ROOT}/tests/runtimes/skips/simulator.txt`, "utf8");
  assert.deepEqual(skipped.filter((name) => !allowed.includes(`${name} `)), []);
});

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

test("the sources unpack into a book that tangles, and a lesson's files download as they are", async (t) => {
  const page = await open(t, "en/files/vector-add.html");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-file='main.c'] .download").click()]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), fs.readFileSync(`${ROOT}/src/vector-add/main.c`, "utf8"));
  await page.goto(url("en/setup.html"));
  const archive = new URL(await page.getByRole("link", { name: "the book’s sources" }).evaluate((link) => link.href)).pathname;
  const made = spawnSync("sh", ["-ec", 'tar xzf "$0" && cd the-opencl-workbook && make -j2 CFLAGS=-O0 ONLY=concepts DEVICE=simulator', decodeURI(archive)], { cwd: copy, encoding: "utf8", env: { ...process.env, MAKEFLAGS: "" } });
  assert.match(made.stdout, / 0 failed[^]*Open book\/live/, made.stderr);
});
