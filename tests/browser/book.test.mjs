// Drives the published book, opened from disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { BOOK, openBrowser, openPage, url } from "./browser.mjs";

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PAGES = fs
  .readdirSync(BOOK, { recursive: true })
  .filter((name) => /^(index|(en|zh)\/.*)\.html$/.test(name))
  .sort();
const CHAPTERS = PAGES.filter((name) => !name.includes("/files/"));

let browser;
before(async () => (browser = await openBrowser()));
after(() => browser.close());

const open = (...what) => openPage(browser, ...what);

test("the landing page shows a real chart in its first screen, and leads through the book", async (t) => {
  const page = await open(t, "index.html");
  const chart = await page.locator(".opening .chart:visible").boundingBox();
  assert.ok(chart.y + chart.height < 800);
  await page.getByRole("link", { name: "Start reading" }).click();
  await page.locator("a[rel=next]").click();
  assert.match(page.url(), /en\/concepts\.html$/);
  await page.locator("a[rel=prev]").click();
  await page.locator(".menu summary").click();
  await page.locator(".menu [data-slug=vector-add] a").click();
  await page.locator(".outline").getByRole("link", { name: "Summary" }).click();
  await page.waitForSelector(".outline a[aria-current][href='#summary']");
});

test("the published landing page offers the reader's edition only once it exists", async (t) => {
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), "book-"));
  t.after(() => fs.rmSync(copy, { recursive: true }));
  const place = (folder) =>
    ["index.html", "assets"].forEach((name) =>
      fs.cpSync(path.join(BOOK, name), path.join(folder, name), { recursive: true }),
    );
  place(copy);
  const page = await open(t, url("index.html", copy));
  await page.waitForSelector("object", { state: "detached" });
  assert.ok(await page.locator(".own-edition").isHidden());
  place(path.join(copy, "live"));
  await page.reload();
  await page.locator(".own-edition").click();
  assert.match(page.url(), /live\/index\.html$/);
});

test("the language switch keeps the place", async (t) => {
  const page = await open(t, "en/vector-add.html#summary");
  await page.locator(".language").click();
  assert.equal(await page.locator(":target").innerText(), "小结");
  await page.locator(".language").click();
  await page.waitForURL(/en\/vector-add\.html#summary$/);
});

test("the device switch changes output, sentences and passages, and is remembered", async (t) => {
  const page = await open(t, "en/vector-add.html");
  const text = () => page.locator("article").innerText();
  const sentence = page.locator("p", { hasText: "Against the C loop" });
  const onGpu = await sentence.innerText();
  assert.match(await text(), /Output on NVIDIA/);
  assert.doesNotMatch(await text(), /host.s own processor/);
  await page.locator(".devices select").selectOption("pocl");
  assert.notEqual(await sentence.innerText(), onGpu);
  assert.match(await text(), /host.s own processor/);
  assert.doesNotMatch(await text(), /Output on NVIDIA/);
  await page.goto(url("zh/matmul.html"));
  assert.equal(await page.locator(".devices select").inputValue(), "pocl");
});

for (const [lang, query] of [
  ["zh", "屏障"],
  ["zh", "clFinish"],
  ["en", "work-group"],
  ["en", "clfinish"],
]) {
  test(`searching ${lang} for ${query} from disk, by keyboard`, async (t) => {
    const page = await open(t, `${lang}/setup.html`);
    await page.keyboard.press("/");
    await page.keyboard.insertText(query);
    await page.waitForSelector(".search mark");
    const hrefs = await page.$$eval(".search li a", (links) => links.map((link) => link.href));
    assert.ok(hrefs.length > 3 && hrefs.every((href) => href.includes(`/book/${lang}/`)));
    await page.keyboard.press("Enter");
    await page.waitForURL(hrefs[0]);
  });
}

test("a query is text", async (t) => {
  const page = await open(t, "index.html");
  await page.locator(".search-open").click();
  await page.keyboard.insertText("<img src=x>(");
  await page.getByText("Nothing found.").waitFor();
  assert.equal(await page.locator(".search li, .search img").count(), 0);
});

test("a listing can be copied, followed, and seen whole with its cc line", async (t) => {
  const page = await open(t, "en/vector-add.html", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.locator(".listing .copy").first().click();
  await page.getByText("Copied").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^for \(size_t i/);
  await page.locator(".fragment", { hasText: "release" }).click();
  assert.match(await page.locator(":target").innerText(), /clReleaseContext/);
  await page.locator(":target .file").click();
  await page.waitForURL(/files\/vector-add/);
  assert.match(await page.locator(":target + .build-line").innerText(), /^cc .*vector-add\/main\.c/);
});

test("the theme switch recolours figures too", async (t) => {
  const page = await open(t, "en/vector-add.html");
  const fill = () => page.$eval(".drawn rect", (shape) => getComputedStyle(shape).fill);
  const light = await fill();
  await page.locator(".theme").click();
  await page.reload();
  assert.notEqual(await fill(), light);
  await page.emulateMedia({ media: "print" });
  assert.equal(await fill(), light);
});

test("without scripts a page has its results and contents, and no dead controls", async (t) => {
  const page = await open(t, "zh/vector-add.html", { javaScriptEnabled: false });
  assert.match(await page.locator("article").innerText(), /sums correct/);
  assert.equal(await page.locator("button:visible, select:visible").count(), 0);
  await page.locator(".menu summary").click();
  assert.ok(await page.locator(".menu [data-slug=matmul]").isVisible());
});

test("the book works under a URL prefix", async (t) => {
  const server = http.createServer((request, response) => {
    const file = path.join(BOOK, request.url.replace(/^\/some\/prefix\/|\?.*/g, ""));
    const found = request.url.startsWith("/some/prefix/") && fs.existsSync(file);
    response.writeHead(found ? 200 : 404).end(found ? fs.readFileSync(file) : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  const page = await open(t, `http://127.0.0.1:${server.address().port}/some/prefix/zh/index.html`);
  await page.locator(".search-open").click();
  await page.keyboard.insertText("工作组");
  await page.locator(".search li a").first().click();
  await page.waitForURL(/some\/prefix\/zh\/.+\.html(\?.*)?#/);
  assert.ok(await page.locator("article").isVisible());
});

test("every link inside the book has its file and anchor, and every page is under 300 KB", () => {
  const html = new Map(PAGES.map((name) => [url(name), fs.readFileSync(path.join(BOOK, name), "utf8")]));
  const assets = ["book.css", "book.js"].reduce(
    (sum, name) => sum + fs.statSync(path.join(BOOK, "assets", name)).size,
    0,
  );
  const problems = [];
  for (const [address, text] of html) {
    if (Buffer.byteLength(text) + assets > 300_000) problems.push(`${address} is too heavy`);
    for (const [, href] of text.matchAll(/ (?:href|src)="([^"]*)"/g)) {
      const target = new URL(href, address);
      const anchor = decodeURIComponent(target.hash.slice(1));
      target.hash = "";
      if (target.protocol !== "file:" || target.pathname.includes("/live/")) continue;
      if (!fs.existsSync(target) || (anchor && !html.get(target.href).includes(` id="${anchor}"`))) {
        problems.push(`${address}: ${href}`);
      }
    }
  }
  assert.deepEqual(problems, []);
});

test("no page scrolls sideways at 360 px, with its folds open", async (t) => {
  const page = await open(t, "index.html", { viewport: { width: 360, height: 740 } });
  const wide = [];
  for (const name of [...CHAPTERS, "en/files/vector-add.html"]) {
    await page.goto(url(name));
    const width = await page.evaluate(() => {
      document.querySelectorAll("main details").forEach((fold) => (fold.open = true));
      return document.documentElement.scrollWidth;
    });
    if (width > 360) wide.push(`${name}: ${width}`);
  }
  assert.deepEqual(wide, []);
});

for (const [name, colorScheme, width] of [
  ["index.html", "light", 1280],
  ["zh/index.html", "dark", 360],
  ["en/vector-add.html", "dark", 1280],
  ["zh/concepts.html", "light", 360],
  ["zh/debugging.html", "dark", 1280],
  ["en/sobel.html", "light", 1280],
  ["en/files/setup.html", "light", 1280],
]) {
  test(`axe-core finds nothing serious in ${name}, ${colorScheme}, ${width} px`, async (t) => {
    const page = await open(t, name, { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(AXE);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}
