// All that the published book offers, in Chromium: each exercise, each run, and the sources.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { BOOK, openBrowser, openPage, run, statusOf, type, url } from "../browser.mjs";
import { answerBox, clbook, copy, kernel } from "../course.mjs";
import { ROOT } from "../server.mjs";

const SLUGS = fs.readdirSync(`${BOOK}/play/lessons`).map((name) => name.replace(".js", ""));
const exercisesOf = (slug) => (fs.existsSync(`${ROOT}/kernels/${slug}`) ? fs.readdirSync(`${ROOT}/kernels/${slug}`) : []).flatMap((name) => name.match(/(.*)\.solution\.cl/)?.[1] ?? []);
const open = (...what) => openPage(browser, ...what);
let browser;
before(async () => (browser = await openBrowser()));
after(() => browser.close());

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

test("the sources unpack into a book that tangles, and a lesson's files download as they are", async (t) => {
  const page = await open(t, "en/files/vector-add.html");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-file='main.c'] .download").click()]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), fs.readFileSync(`${ROOT}/src/vector-add/main.c`, "utf8"));
  await page.goto(url("en/setup.html"));
  const archive = new URL(await page.getByRole("link", { name: "the book’s sources" }).evaluate((link) => link.href)).pathname;
  const made = spawnSync("sh", ["-ec", 'tar xzf "$0" && cd the-opencl-workbook && make -j2 CFLAGS=-O0 ONLY=concepts DEVICE=simulator', decodeURI(archive)], { cwd: copy, encoding: "utf8", env: { ...process.env, MAKEFLAGS: "" } });
  assert.match(made.stdout, / 0 failed[^]*Open book\/live/, made.stderr);
});
