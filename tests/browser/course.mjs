// The course's exercises, as files and as boxes in a page, and a copy of the book to grade them in.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { after } from "node:test";
import { ROOT } from "./server.mjs";

export const kernel = (id, kind) => fs.readFileSync(`${ROOT}/kernels/${id}.${kind}.cl`, "utf8").replace(/.*\n/, "").trimEnd();
export const answerBox = (page, name) => page.locator(`[data-graded="${name}"] > .listing.playable`).first();

export const copy = fs.mkdtempSync(`${os.tmpdir()}/clbook-`);
for (const name of ["chapters", "tangle"]) fs.symlinkSync(`${ROOT}/${name}`, `${copy}/${name}`);
after(() => fs.rmSync(copy, { recursive: true }));

export function clbook(...words) {
  const { stdout, stderr } = spawnSync(`${ROOT}/build/clbook`, ["--kit=tangle", "--device=simulator", ...words], { cwd: copy, encoding: "utf8", env: { ...process.env, LANGUAGE: "en" } });
  return stdout + stderr;
}
