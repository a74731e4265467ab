// Seeded random sequences of tabs, typing, Reset, reloads, restarts and outside edits. Whatever was
// typed must still be somewhere that the reader can get it back from, unless they typed over it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { openBrowser, press, textOf, url } from "./browser.mjs";
import { newBook, removeBook, serve, until } from "./server.mjs";

const SEEDS = Number(process.env.SEEDS ?? 2);
const STEPS = 25;
let browser, book, server;

before(async () => {
  book = newBook("140-vector-add");
  server = await serve(book, { ONLY: "t" });
  browser = await openBrowser();
});

after(async () => {
  await browser.close();
  await server.stop();
  removeBook(book);
});

async function settle(page) {
  if (await page.locator(".launch").count()) await page.locator(".launch.edit").first().dispatchEvent("click");
  await page.waitForSelector(".served, .playing");
}

async function play(seed, { address, selector, file, restart }) {
  let state = seed * 7919;
  const pick = (items) => items[(state = (state * 48271) % 0x7fffffff) % items.length];
  const context = await browser.newContext();
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("dialog", (dialog) => dialog.accept());
  const newTab = async () => {
    const page = await context.newPage();
    await page.goto(address());
    await settle(page);
    return page;
  };
  const tabs = [await newTab(), await newTab()];
  const precious = new Set();
  const history = [];
  const typeIn = async (page, text) => {
    // In one turn of the page, so that what is typed over is exactly what was on screen.
    const replaced = await page.locator(selector).first().evaluate((figure, fresh) => {
      figure.querySelector(".edit")?.click();
      const input = figure.querySelector("textarea");
      const old = input.value;
      input.value = fresh;
      input.dispatchEvent(new Event("input"));
      return old;
    }, text);
    precious.delete(replaced);
    precious.add(text);
  };
  const actions = {
    type: (i, text) => typeIn(tabs[i], text),
    both: (_, text) => Promise.all(tabs.map((tab, i) => typeIn(tab, `${text} in ${i}`))),
    async reset(i) {
      const figure = tabs[i].locator(selector).first();
      if (await figure.locator("textarea").count()) await press(figure, "Reset");
    },
    reload: (i) => tabs[i].reload().then(() => settle(tabs[i])),
    async reopen(i) {
      await tabs[i].close();
      tabs[i] = await newTab();
    },
  };
  if (file) {
    actions.outside = async (i, text) => {
      // An editor replaces what it has read, which is the reader's own doing.
      await until(async () => !(await tabs[i].evaluate(() => Object.keys(localStorage).some((key) => key.includes(":draft:")))));
      if (fs.existsSync(file)) precious.delete(fs.readFileSync(file, "utf8").replace(/\n$/, ""));
      fs.mkdirSync(file.replace(/[^/]*$/, ""), { recursive: true });
      fs.writeFileSync(file, `${text}\n`);
      precious.add(text);
    };
  }
  if (restart) {
    actions.restart = async (i, text) => {
      await restart(async () => {
        await typeIn(tabs[i], text);
        await tabs[i].close();
      });
      tabs[i] = await newTab();
      await until(() => tabs[1 - i].evaluate(() => !document.querySelector(".banner p") && Boolean(document.querySelector(".served"))).catch(() => false));
      // The page may be reloading itself just now.
      await until(() => tabs[1 - i].reload().then(() => true, () => false));
      await settle(tabs[1 - i]);
    };
  }
  for (let step = 0; step < STEPS; step++) {
    const [name, tab] = [pick(["type", "both", ...Object.keys(actions)]), pick([0, 1])];
    history.push(`${name} ${tab}`);
    await actions[name](tab, `// text ${seed}.${step}`);
  }
  const missing = async () => {
    const figures = tabs.map((tab) => tab.locator(selector).first());
    const shown = await Promise.all(figures.map((figure) => figure.locator("pre code").first().textContent()));
    const kept = await figures[0].locator(".version pre").allTextContents();
    return shown[0] === shown[1] ? [...precious].filter((text) => text !== shown[0].trimEnd() && !kept.includes(text)) : ["the tabs disagree"];
  };
  for (let tries = 0; tries < 50 && (await missing()).length > 0; tries++) await tabs[0].waitForTimeout(100);
  assert.deepEqual([await missing(), errors], [[], []], history.join(", "));
  if (file) assert.equal(fs.readFileSync(file, "utf8"), `${await textOf(tabs[0].locator(selector).first())}\n`);
  await context.close();
}

const served = (path) => () => `${server.origin}${path}?token=${server.token}`;
const restart = async (meanwhile) => {
  await server.stop();
  await meanwhile();
  server = await serve(book, { ONLY: "t" });
};
const ANSWER = ".exercise:not([data-graded='']) > .listing";

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`served, an answer in a real lesson, seed ${seed}`, () =>
    play(seed, { address: served("/en/vector-add.html"), selector: ANSWER, file: `${book}/answers/vector-add/saxpy.cl`, restart }));
  test(`served, a listing, seed ${seed}`, () => play(seed + 100, { address: served("/en/count.html"), selector: '[id="code.2"]', restart }));
  test(`published, an answer, seed ${seed}`, () => play(seed + 200, { address: () => url("en/vector-add.html"), selector: ANSWER }));
  test(`published, a listing, seed ${seed}`, () => play(seed + 300, { address: () => url("en/matmul.html"), selector: ".text > .listing.playable" }));
}

test("a tab that closes before it hears of another's save leaves its text to the next", async () => {
  const context = await browser.newContext();
  const openListing = async () => {
    const page = await context.newPage();
    await page.goto(url("en/matmul.html"));
    await settle(page);
    return [page, page.locator(".text > .listing.playable").first()];
  };
  const [page, figure] = await openListing();
  await figure.evaluate(async (element) => {
    element.querySelector(".edit")?.click();
    const input = element.querySelector("textarea");
    input.value = "// mine";
    input.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve));
    // A tab is not told of its own writes, so this is another's save whose news is late.
    const key = Object.keys(localStorage).find((name) => name.includes(":edit:"));
    localStorage.setItem(key, localStorage.getItem(key).replace("mine", "theirs"));
    dispatchEvent(new Event("pagehide"));
  });
  await page.close();
  const [, again] = await openListing();
  await until(async () => (await again.locator(".version pre").allTextContents()).includes("// mine"));
  assert.match(await again.locator("pre code").first().textContent(), /theirs/);
  await context.close();
});
