// Serves a copy of the book, and times in Chromium how long an edit to vector-add takes to show,
// beside the same kind of edit followed by `make`.
import fs from "node:fs";
import { openBrowser } from "../../browser/browser.mjs";
import { make, newBook, removeBook, replaceIn, ROOT, serve } from "../../browser/server.mjs";

const SAMPLES = 7;
const CHAPTER = "chapters/140-vector-add/en.md";
const changeProse = (book, mark) => replaceIn(`${book}/${CHAPTER}`, "\n\n", `\n\nSaved at ${mark}.\n\n`);
const changeKernel = (book, mark) => {
  for (const page of [CHAPTER, CHAPTER.replace("en.md", "zh.md")])
    replaceIn(`${book}/${page}`, "kernel void add(", `constant long edit_${mark} = 1;\nkernel void add(`);
};

async function median(measure) {
  const samples = [];
  while (samples.length < SAMPLES) samples.push(Math.round(await measure()));
  return samples.sort((a, b) => a - b)[SAMPLES >> 1];
}

function editAndMake(book, change) {
  const start = Date.now();
  change(book, start);
  make(book, "ONLY=vector-add");
  return Date.now() - start;
}

/** From pressing Run on a kernel that no cache has seen, to the program's first line. */
async function editAndRun(page) {
  const id = await page.locator("figure.listing", { hasText: "kernel void" }).first().getAttribute("id");
  const listing = page.locator(`[id="${id}"]`);
  if (await listing.locator(".edit").count()) await listing.locator(".edit").click();
  const ms = await listing.evaluate((figure) => {
    const area = figure.querySelector("textarea");
    const start = performance.now();
    area.value += `\nconstant long edit_${Date.now()} = 1;`;
    area.dispatchEvent(new Event("input", { bubbles: true }));
    figure.querySelector(".go").click();
    return new Promise((resolve) => {
      const look = () => figure.querySelector(".panel samp") && resolve(performance.now() - start);
      new MutationObserver(look).observe(figure, { childList: true, subtree: true });
    });
  });
  await listing.locator(".go:enabled").waitFor();
  if (!(await listing.locator(".status.passed").count())) throw new Error(await listing.innerText());
  return ms;
}

/** From saving the chapter to the first paint of the page that holds the new text. */
async function editProse(page, book) {
  const start = Date.now();
  changeProse(book, start);
  await page.getByText(`Saved at ${start}.`).waitFor();
  await page.waitForSelector(".served");
  const painted = await page.waitForFunction(() => {
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    return paint && performance.timeOrigin + paint.startTime;
  });
  return (await painted.jsonValue()) - start;
}

const cases = [
  { name: "edit-run", change: changeKernel, measure: editAndRun },
  { name: "edit-prose", change: changeProse, measure: editProse },
].filter(({ name }) => name === (process.argv[2] ?? name));

const book = newBook();
let server, browser;
try {
  fs.rmSync(`${book}/chapters`, { recursive: true });
  fs.cpSync(`${ROOT}/chapters`, `${book}/chapters`, { recursive: true });
  make(book, "ONLY=vector-add");
  for (const one of cases) one.byMake = await median(() => editAndMake(book, one.change));
  server = await serve(book, { ONLY: "vector-add" });
  console.error(server.log.match(/^(Device|Sandbox): .*/gm).join("\n"));
  browser = await openBrowser();
  const page = await browser.newPage();
  await page.goto(server.address.replace("/?", "/en/vector-add.html?"));
  await page.waitForSelector(".served");
  for (const { name, byMake, measure } of cases) {
    const ours = await median(() => measure(page, book));
    console.log([name, "vector-add", "make", ours, byMake, "ms", (byMake / ours).toFixed(2)].join("\t"));
  }
} finally {
  await browser?.close();
  await server?.stop();
  removeBook(book);
}
