// Finding things in the published book, and seeing all of them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openBrowser, openPage, url } from "./browser.mjs";

const PHONE = { viewport: { width: 390, height: 844 } };
const open = (...what) => openPage(browser, ...what);
let browser;
before(async () => (browser = await openBrowser()));
after(() => browser.close());

async function firstHit(page, query) {
  await page.keyboard.press("/");
  await page.locator(".search input").fill(query);
  await page.locator(".search li").first().waitFor();
  return page.locator(".search li a").first();
}

const isInSight = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return element.checkVisibility() && top > 40 && bottom <= innerHeight;
};
const markIsInSight = (page) => page.waitForFunction(`document.querySelector("main mark") && (${isInSight})(document.querySelector("main mark"))`);

test("after Back, the menu names the device whose results are shown", async (t) => {
  const page = await open(t, "en/matmul.html");
  await page.locator("a[rel=next]").click();
  await page.locator(".devices select").selectOption({ index: 1 });
  await page.goBack();
  assert.equal(await page.locator(".devices select").evaluate((select) => select.selectedIndex), 1);
  assert.equal(await page.locator(".title [data-views]:visible").getAttribute("data-views"), "1");
});

test("search puts first the place where a thing is taught, and lands on it, marked", async (t) => {
  const page = await open(t, "en/setup.html");
  for (const [lang, query, chapter] of [
    ["en", "barrier", "concepts"], ["zh", "屏障", "concepts"], ["en", "local memory", "local-memory"], ["en", "coalescing", "hardware"],
    ["en", "clCreateBuffer", "vector-add"], ["en", "clSetKernelArg", "vector-add"], ["en", "clFinish()", "timing"],
    ["en", "CL_INVALID_WORK_GROUP_SIZE", ""], ["en", "error -52", "error-codes"], ["en", "-5", "error-codes"],
  ]) {
    await page.goto(url(`${lang}/setup.html`));
    await (await firstHit(page, query)).click();
    await markIsInSight(page);
    assert.match(page.url(), new RegExp(`${chapter}\\.html`), query);
  }
  assert.equal(await page.locator("tr:has(mark) code").first().textContent(), "CL_OUT_OF_RESOURCES");
});

test("the index lists calls that are made, and it and the glossary lead to the word", async (t) => {
  const page = await open(t, "en/api-index.html");
  assert.equal(await page.locator("tr", { hasText: "clEnqueueNativeKernel" }).count(), 0);
  await page.locator("tr", { hasText: "clCreateSampler" }).locator("td + td a").first().click();
  await markIsInSight(page);
  await page.goto(url("en/glossary.html"));
  await page.locator("tr", { hasText: /^bank/i }).locator("a").first().click();
  await markIsInSight(page);
});

test("on a phone drawings fit, Copy covers no command, and a trace keeps its controls and line in sight", async (t) => {
  const page = await open(t, "en/local-memory.html", PHONE);
  assert.deepEqual(await page.locator(".drawn .scroll, .output pre").evaluateAll((all) => all.filter((e) => e.scrollWidth > e.clientWidth + 1).length), 0);
  const trace = page.locator(".trace:visible").last();
  await trace.locator(".trace-items").evaluate((element) => element.scrollIntoView({ block: "center" }));
  for (const part of [".trace-next", ".trace-items", ".trace-source:visible"]) assert.ok(await trace.locator(part).evaluate(isInSight), part);
  await page.goto(url("en/setup.html"));
  const covered = (all) => all.filter((e) => e.checkVisibility() && e.querySelector(".copy").getBoundingClientRect().bottom > e.querySelector("code").getBoundingClientRect().top + 2).length;
  assert.equal(await page.locator(".listing").evaluateAll(covered), 0);
});

test("with text at 150% no digit of a trace and no device's name is cut", async (t) => {
  const page = await open(t, "en/local-memory.html");
  await (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: 24 } });
  for (const width of [1280, 800, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await page.reload();
    assert.equal(await page.locator(".trace-cells > span:visible").evaluateAll((all) => all.filter((e) => e.scrollWidth > e.clientWidth).length), 0, `${width}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const spare = await page.locator(".devices select").evaluate((select) => {
      const context = Object.assign(document.createElement("canvas").getContext("2d"), { font: getComputedStyle(select).font });
      return select.clientWidth - context.measureText(select.selectedOptions[0].text).width;
    });
    assert.ok(spare > 30, `${width}`);
  }
});

test("English is set in a Latin serif", async (t) => {
  const page = await open(t, "en/setup.html");
  const session = await page.context().newCDPSession(page);
  await session.send("DOM.enable");
  await session.send("CSS.enable");
  const { root } = await session.send("DOM.getDocument");
  const { nodeId } = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector: ".text > p" });
  assert.doesNotMatch((await session.send("CSS.getPlatformFontsForNode", { nodeId })).fonts[0].familyName, /CJK|Sans/);
});

test("switching language between two landmarks keeps the passage", async (t) => {
  const page = await open(t, "en/glossary.html");
  const rows = page.locator("tr:has(td)");
  const middle = Math.floor((await rows.count()) / 3);
  await rows.nth(middle).evaluate((row) => scrollBy(0, row.getBoundingClientRect().top - 300));
  await page.locator(".language").click();
  await page.waitForURL(/\/zh\//);
  await page.waitForFunction(`(${isInSight})(document.querySelectorAll("tr:has(td)")[${middle}])`);
});
