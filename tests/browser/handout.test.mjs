// The course's own handout, as a student gets it, and the file that the student hands in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { openBrowser, openPage, press, run, statusOf, type, url } from "./browser.mjs";
import { ROOT } from "./server.mjs";

const copy = fs.mkdtempSync(`${os.tmpdir()}/clbook-`);
const handout = `${copy}/build/handout`;
const clbook = (...words) => execFileSync(`${ROOT}/build/clbook`, ["--kit=tangle", ...words], { cwd: copy, encoding: "utf8", env: { ...process.env, CLBOOK_SOURCES: "chapters kernels" } });
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`).filter((path) => fs.statSync(path).isFile());
const squeeze = (text) => text.replace(/\\n|\s/g, "");
let browser;

before(async () => {
  browser = await openBrowser();
  for (const name of ["chapters", "tangle"]) fs.symlinkSync(`${ROOT}/${name}`, `${copy}/${name}`);
  clbook("handout");
});

after(async () => {
  await browser.close();
  fs.rmSync(copy, { recursive: true });
});

function readable(path) {
  const bytes = fs.readFileSync(path);
  const text = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  const unpacked = (text.match(/"[A-Za-z0-9+/]{60,}=*"/g) ?? []).map((packed) => Buffer.from(packed, "base64").toString());
  const plain = path.endsWith(".html") ? text.replace(/<[^>]*>/g, "").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&") : text;
  return squeeze([plain, ...unpacked].join());
}

test("no line that only a solution has is in any page, index, archive or module", () => {
  const tangled = [...filesIn(`${ROOT}/kernels`), ...filesIn(`${ROOT}/src`)];
  const elsewhere = tangled.filter((path) => !path.endsWith(".solution.cl")).map(readable).join();
  const lines = tangled.filter((path) => path.endsWith(".solution.cl")).flatMap((path) => fs.readFileSync(path, "utf8").split("\n"));
  const secrets = lines.map(squeeze).filter((line) => line.length > 32 && !elsewhere.includes(line));
  const found = (folder) => {
    const all = filesIn(folder).map(readable).join();
    return secrets.filter((line) => all.includes(line));
  };
  assert.ok(found(`${ROOT}/book/play`).length > 40);
  assert.deepEqual(found(handout), []);
});

test("a student does an exercise in the page, and the file that it saves is marked", async (t) => {
  const page = await openPage(browser, t, url("index.html", handout));
  await page.waitForURL(/book\/index\.html/);
  await page.goto(url("book/en/local-memory.html", handout));
  const box = page.locator('[data-graded="difference"] > .listing.playable').first();
  await type(box, "kernel void difference(global const float *in, global float *out, uint n) {}");
  await run(box);
  assert.equal(await statusOf(box), "Not yet.");
  await type(box, fs.readFileSync(`${ROOT}/kernels/local-memory/difference.solution.cl`, "utf8"));
  await run(box);
  assert.equal(await statusOf(box), "Passed.");
  const [download] = await Promise.all([page.waitForEvent("download"), press(box, "Save all to a file")]);
  await download.saveAs(`${copy}/class/李雷.json`);
  clbook("--only=local-memory", "class", "class");
  assert.match(fs.readFileSync(`${copy}/build/marks.csv`, "utf8"), /\n"李雷",1,0,\d,0,0,/);
});
