// A reader and an author at the served book, in Chromium, with PoCL behind it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { markedLines, openBrowser, press, run, statusOf, textOf, type } from "./browser.mjs";
import { make, newBook, processesIn, removeBook, replaceIn, serve, until } from "./server.mjs";

const errors = [];
let book, server, browser, page;

before(async () => {
  book = newBook("150-debugging", "340-sobel");
  // Two devices, for the picker.
  server = await serve(book, { POCL_DEVICES: "pthread basic", ONLY: "count,t" });
  browser = await openBrowser();
  page = await (await browser.newContext({ viewport: { width: 1100, height: 600 } })).newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(server.address);
  await page.waitForSelector(".served");
});

afterEach(() => assert.deepEqual(errors.splice(0), []));

after(async () => {
  await browser.close();
  await server.stop();
  removeBook(book);
});

const listing = (number) => page.locator(`[id="code.${number}"]`);
const shows = (text, where = page) => where.getByText(text).first().waitFor();

async function visit(route) {
  await page.goto(server.origin + route);
  await page.waitForSelector(".served");
}

test("a book that was never built is served at once, and its results arrive by themselves", async () => {
  assert.equal(page.url(), `${server.origin}/`);
  await visit("/en/count.html");
  await shows("<b>counted 7</b>");
  await page.waitForSelector(".served");
  assert.equal(await page.locator(".how-to:visible").count(), 0);
});

test("an edit runs on the picked device, shows beside the book's results, and survives a reload", async () => {
  const files = ["chapters/300-count/en.md", "kernels/count/count.cl", "book/live/en/count.html"];
  const contents = () => files.map((file) => fs.readFileSync(`${book}/${file}`, "utf8"));
  const untouched = contents();
  await type(listing(3), (await listing(3).locator("pre code").textContent()).replace('"opened"', "lesson_device_text(cl.device, CL_DEVICE_NAME)"));
  await type(listing(2), "out[0] = 14;");
  await listing(2).locator("select").selectOption({ index: 1 });
  const device = await listing(3).locator("select").inputValue();
  assert.notEqual(device, await listing(2).locator("option").first().textContent());

  const said = await run(listing(2));
  assert.ok((await listing(2).locator("samp").allTextContents()).join("").startsWith(`${device}\n<b>counted 14</b>`), said);
  assert.doesNotMatch(said, /the word is/);
  const rows = await page.locator("#tab-times tr").allInnerTexts();
  assert.match(rows[1], /^Counting\t1\t7\t/);
  assert.match(rows[2], /^Counting \(yours\)\t1\t14\t.*0\.50×$/);
  assert.deepEqual(await page.locator("#fig-bars text").allTextContents(), ["Counting", "7 ms", "Counting (yours)", "14 ms"]);
  assert.deepEqual(contents(), untouched);

  await press(listing(3), "Reset");
  assert.equal(await page.locator(".trial").count(), 0);
  await listing(3).locator(".edited").waitFor({ state: "hidden" });
  await page.reload();
  assert.equal(await textOf(listing(2)), "out[0] = 14;");
  assert.match(await listing(3).locator(".earlier").textContent(), /CL_DEVICE_NAME/);
  assert.doesNotMatch(await textOf(listing(3)), /CL_DEVICE_NAME/);
  await listing(2).locator("select").selectOption({ index: 0 });
});

test("errors of the kernel compiler, the C compiler and the tangler mark the editor's line", async () => {
  await type(listing(2), "out[0] = 1;\n\nout[0] = nowhere;");
  await run(listing(2));
  assert.deepEqual(await markedLines(listing(2)), ["3"]);
  assert.match(await listing(2).locator(".fault i").innerText(), /undeclared identifier 'nowhere'/);

  await type(listing(2), "out[0] = 1;\n<<stor>>");
  assert.match(await run(listing(2)), /did you mean "store"/);
  assert.deepEqual(await markedLines(listing(2)), ["2"]);
  await press(listing(2), "Reset");
  assert.equal(await textOf(listing(2)), "// One number.\nout[0] = 7;");
  assert.deepEqual(await markedLines(listing(2)), []);

  await type(listing(5), "int main(void)\n{\n    return nowhere;\n}");
  assert.match(await run(listing(5)), /it did not compile/);
  assert.deepEqual(await markedLines(listing(5)), ["3"]);
  await press(listing(5), "Reset");
});

test("output streams from a kernel that loops, and Stop or closing the tab ends it", async () => {
  await type(listing(2), "while (((volatile global int *)out)[0] == 0) ;");
  await page.keyboard.press("Control+Enter");
  await shows("opened", listing(2));
  await press(listing(2), "Stop");
  await shows("Stopped.", listing(2));
  await until(() => processesIn(book).length === 0);

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await press(tab.locator(".run").first(), "Run");
  await shows("opened", tab.locator(".run .panel"));
  assert.notEqual(processesIn(book).length, 0);
  await tab.close();
  await until(() => processesIn(book).length === 0);
  await press(listing(2), "Reset");
  assert.match(await run(listing(2)), /counted 7/);
});

test("Check grades the same file as make grade, in the reader's language, and the contents follow", async () => {
  const file = `${book}/answers/t/shift.cl`;
  const solution = fs.readFileSync(`${book}/kernels/t/shift.solution.cl`, "utf8").replace(/.*\n/, "").trimEnd();
  const progress = () => page.locator(".menu [data-slug=t] .progress").textContent();
  await visit("/zh/t.html");
  assert.match(await textOf(listing(1)), /在这里作答/);
  assert.match(await run(listing(1)), /答案不对|结果不对|应为 0/);

  await type(listing(1), solution.replace(/barrier.*/, ""));
  assert.match(await run(listing(1)), /局部内存中的 seen\[0\] 有数据竞争/);
  assert.deepEqual(await markedLines(listing(1)), ["5", "8"]);
  assert.throws(() => make(book, "grade"), ({ stdout }) => stdout.includes("data race"));
  assert.equal(await progress(), "0/1");

  fs.writeFileSync(file, `${solution}\n`);
  await until(async () => (await textOf(listing(1))) === solution);
  assert.match(await run(listing(1)), /通过了/);
  assert.notDeepEqual(await markedLines(listing(1), "cost"), []);
  await listing(1).locator(".own-trace summary").click();
  await listing(1).locator(".own-trace .touched").first().waitFor();
  assert.equal(await progress(), "✓ 1/1");

  await page.locator(".solution summary").click();
  await type(listing(2), solution.replace(": 0;", ": 0 +;"));
  assert.match(await run(listing(2)), /还没有通过/);
  assert.deepEqual(await markedLines(listing(2)), ["5"]);
  await visit("/en/t.html");
  assert.equal(await progress(), "✓ 1/1");
});

test("a pass goes when the answer changes, by typing, on disk or during a check, or when its checker does", async () => {
  const file = `${book}/answers/t/shift.cl`;
  const solution = fs.readFileSync(file, "utf8");
  const isPassed = async () => (await statusOf(listing(1))) === "Passed.";
  const pass = async () => {
    await type(listing(1), solution.trimEnd());
    await run(listing(1));
    assert.ok(await isPassed());
  };
  await pass();
  await listing(1).locator("textarea").pressSequentially("x");
  assert.ok(!(await isPassed()));
  await pass();
  fs.writeFileSync(file, "wrong\n");
  await until(async () => (await textOf(listing(1))) === "wrong");
  assert.ok(!(await isPassed()));
  await type(listing(1), solution.trimEnd());
  await press(listing(1), "Check");
  await type(listing(1), "also wrong");
  await listing(1).locator(".go:enabled").waitFor();
  assert.match(await statusOf(listing(1)), /has changed since/);
  await pass();
  const reloaded = page.waitForEvent("load");
  replaceIn(`${book}/chapters/200-t/en.md`, "cl_uint n = 7;", "cl_uint n = 6;");
  await reloaded;
  await page.waitForSelector(".served");
  assert.ok(!(await isPassed()));
  replaceIn(`${book}/chapters/200-t/en.md`, "cl_uint n = 6;", "cl_uint n = 7;");
  await shows("Passed.");
});

test("Tab passes through an editor until one types there, and Reset can be undone", async () => {
  const input = listing(1).locator("textarea");
  const before = await textOf(listing(1));
  await listing(1).locator(".copy").focus();
  await page.keyboard.press("Shift+Tab");
  assert.ok(await input.evaluate((element) => element === document.activeElement));
  await page.keyboard.press("Shift+Tab");
  assert.ok(await input.evaluate((element) => element !== document.activeElement));
  await press(listing(1), "Reset");
  await until(async () => (await textOf(listing(1))) !== before);
  await page.keyboard.press("Control+z");
  assert.equal(await textOf(listing(1)), before);
});

test("a failed run takes the last one's rows away, and a skip says that nothing ran", async () => {
  await visit("/en/count.html");
  await type(listing(2), "out[0] = 14;");
  await run(listing(2));
  assert.notEqual(await page.locator(".trial").count(), 0);
  assert.deepEqual(await markedLines(listing(2), "cost"), ["1"]);
  await type(listing(2), "out[0] = ;");
  assert.match(await page.locator(".provenance.trial").first().innerText(), /before your last change/);
  await run(listing(2));
  assert.equal(await page.locator(".trial").count(), 0);
  await press(listing(2), "Reset");
  await type(listing(5), '#include "lesson.h"\nint main(void) { lesson_skip("no such feature"); }');
  await run(listing(5));
  assert.match(await listing(5).locator(".status.skipped").innerText(), /Nothing ran/);
  await press(listing(5), "Reset");
});

test("in real lessons, a mended bug is called gone, and a changed filter shows its picture", async () => {
  await visit("/en/debugging.html");
  const typo = page.locator("figure.listing", { hasText: "gian" }).first();
  const fixed = page.locator(`[id="${await typo.getAttribute("id")}"]`);
  await type(fixed, (await fixed.locator("pre code").textContent()).replace("gian", "gain"));
  await run(fixed);
  assert.match(await fixed.locator(".status.passed").innerText(), /bug is gone/);

  await visit("/en/sobel.html");
  const filter = page.locator("figure.listing", { hasText: "sqrt(" }).first();
  await type(filter, (await filter.locator("pre code").textContent()).replace("sqrt(", "0.5f * sqrt("));
  assert.match(await run(filter), /pixel .* expected/);
  await page.locator(".pictures img[alt$='(yours)']:visible").first().waitFor();
});

test("saving a chapter, figure or data file updates the page in place, and a mistake shows", async () => {
  const folder = `${book}/chapters/300-count`;
  await visit("/en/count.html");
  await page.evaluate(() => scrollTo(0, 700));
  replaceIn(`${folder}/en.md`, "first paragraph", "newer paragraph");
  await shows("newer paragraph");
  replaceIn(`${folder}/label.svg`, "Old label", "New label");
  await shows("New label");
  fs.writeFileSync(`${folder}/word.txt`, "second\n");
  await shows("the word is second");
  await page.waitForSelector(".served");
  assert.equal(await page.evaluate(() => scrollY), 700);

  replaceIn(`${folder}/en.md`, "<<store>>", "<<stroe>>");
  await shows(/en\.md:8: unknown fragment "stroe"/);
  replaceIn(`${folder}/en.md`, "<<stroe>>", "<<store>>");
  await page.locator(".mistakes").waitFor({ state: "detached" });

  fs.mkdirSync(`${book}/chapters/310-new`);
  fs.writeFileSync(`${book}/chapters/310-new/en.md`, "# Fresh\n");
  await shows("Fresh", page.locator(".neighbours"));
  fs.writeFileSync(`${book}/chapters/310-new/en.md`, "# Fresher\n");
  await shows("Fresher", page.locator(".neighbours"));

  await visit("/en/new.html");
  fs.renameSync(`${book}/chapters/310-new`, `${book}/chapters/310-renamed`);
  await page.getByRole("link", { name: "Go to the contents" }).click();
  await page.waitForSelector(".landing [data-slug=renamed]");
});

test("a file outside chapters/ that a lesson names is watched too", async () => {
  fs.mkdirSync(`${book}/data`);
  fs.writeFileSync(`${book}/data/word.txt`, "outside\n");
  await visit("/en/count.html");
  replaceIn(`${book}/chapters/300-count/en.md`, "chapters/300-count/word.txt", "data/word.txt");
  await shows("the word is outside");
  fs.writeFileSync(`${book}/data/word.txt`, "changed\n");
  await shows("the word is changed");
  await page.waitForSelector(".served");
  assert.match(await run(page.locator(".run", { hasText: "the word is" })), /the word is changed/);
});

test("from disk, or without the token, a page says how to turn running on and has no dead button", async () => {
  const other = await browser.newPage();
  await other.goto(pathToFileURL(`${book}/book/live/en/count.html`).href);
  await shows("make serve", other.locator(".how-to"));
  assert.equal(await other.locator(".menu [data-slug=t] .progress").textContent(), "✓ 1/1");
  assert.equal(await other.locator("main button:not(.copy)").count(), 0);

  await other.goto(`${server.origin}/zh/t.html`);
  await shows("令牌", other.locator(".banner"));
  assert.equal(await other.locator("main button:not(.copy)").count(), 0);
  await other.close();
});
