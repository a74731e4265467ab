// Starts the system's Chromium, kept off the network, and works its editors.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const BOOK = fileURLToPath(new URL("../../book", import.meta.url));
export const url = (name, root = BOOK) => new URL(name, pathToFileURL(`${root}/`)).href;
export const findProgram = (name) => execFileSync("sh", ["-c", `command -v ${name} || command -v ${name}-esr`], { encoding: "utf8" }).trim();

export function openBrowser() {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    chromiumSandbox: process.getuid() !== 0,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
}

/** A page that fails the test on any console error or request to the network. */
export async function openPage(browser, t, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const problems = [];
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("request", (request) => {
    if (!/^(file:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) problems.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  await page.goto(address.includes("://") ? address : url(address));
  return page;
}

export const press = (where, name) => where.getByRole("button", { name, exact: true }).first().click();
export const textOf = (where) => where.locator("textarea").inputValue();
export const markedLines = (where, kind = "fault") => where.locator(`.rows > .${kind} > b`).allTextContents();
export const statusOf = (where) => where.locator(".status").innerText();

export async function type(where, text) {
  const opener = where.locator(".edit, .launch");
  if (await opener.count()) await opener.click();
  await where.locator("textarea").fill(text);
}

/** Presses Run or Check, and resolves to what the panel then says. */
export async function run(where) {
  await where.locator(".go").click();
  await where.locator(".go:enabled").waitFor();
  return where.locator(".panel").innerText();
}
