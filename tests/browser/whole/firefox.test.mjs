// The published book in Firefox, in Chinese and at phone size. Playwright drives only its own build
// of Firefox, so this uses Puppeteer.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { BOOK, findProgram, url } from "../browser.mjs";

const KERNELS = `${BOOK}/../kernels`;
const SOLUTIONS = fs.readdirSync(KERNELS, { recursive: true }).filter((name) => name.endsWith(".solution.cl"));

/** Runs in the page: checks each exercise's starter, and then its solution. */
async function checkAll(solutions) {
  let box;
  const until = async (find) => {
    for (const start = Date.now(); !find(); await new Promise((resolve) => setTimeout(resolve, 10)))
      if (Date.now() - start > 20000) throw new Error(`${location}: no ${find} in: ${box.innerText}`);
    return find();
  };
  const verdicts = [];
  for (box of document.querySelectorAll(".exercise:not([data-graded='']) > .listing:has(> .invite)")) {
    box.querySelector(".launch")?.click();
    const input = await until(() => box.querySelector("textarea"));
    for (const text of [input.value, solutions[box.parentElement.dataset.graded]]) {
      input.value = text;
      input.dispatchEvent(new Event("input"));
      box.querySelector(".go").click();
      verdicts.push((await until(() => box.querySelector(".status:is(.passed, .failed, .skipped)"))).classList[1]);
      await until(() => box.querySelector(".go:enabled"));
    }
  }
  return { verdicts, overflow: document.documentElement.scrollWidth - innerWidth };
}

test("every starter fails and every solution passes, and no page scrolls sideways", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox"),
    // It needs no network, so whatever it asks of its makers goes nowhere.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.captive-portal-service.enabled": false },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 390, height: 844 });
  let checked = 0;
  for (const name of fs.readdirSync(`${BOOK}/play/lessons`)) {
    const slug = name.replace(".js", "");
    const own = SOLUTIONS.filter((path) => path.startsWith(`${slug}/`));
    const solutions = Object.fromEntries(own.map((path) => [path.split(/[/.]/)[1], fs.readFileSync(`${KERNELS}/${path}`, "utf8")]));
    await page.goto(url(`zh/${slug}.html`));
    const { verdicts, overflow } = await page.evaluate(checkAll, solutions);
    assert.deepEqual(verdicts, verdicts.map((_, i) => (i % 2 ? "passed" : "failed")), name);
    assert.ok(overflow <= 0, name);
    checked += verdicts.length / 2;
  }
  assert.equal(checked, SOLUTIONS.length);
});
