// Starts `make serve` in a book, and talks to it.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const CAN_CONFINE = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).status === 0;
const ENV = { ...process.env, SANDBOX: CAN_CONFINE ? "" : "none", MAKEFLAGS: "", MAKELEVEL: "", DEVICE: "", ONLY: "", LAUNCHER: "", LANGUAGE: "en", G_SLICE: "always-malloc" };

/** A book of the chapters "count" and "t", and any of the course's, in a folder whose name is awkward. */
export function newBook(...chapters) {
  const folder = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "clbook-")), "我的 book");
  execFileSync(process.env.CLBOOK_UNDER_TEST ?? `${ROOT}/build/sanitized/clbook`, ["init", folder]);
  fs.rmSync(`${folder}/chapters/100-hello`, { recursive: true });
  fs.cpSync(`${ROOT}/tests/fixtures/shift`, `${folder}/chapters/200-t`, { recursive: true });
  fs.cpSync(`${ROOT}/tests/fixtures/count`, `${folder}/chapters/300-count`, { recursive: true });
  for (const name of chapters) {
    const to = `${folder}/chapters/${name}`;
    fs.cpSync(`${ROOT}/chapters/${name}`, to, { recursive: true });
    fs.rmSync(`${to}/zh.md`);
    // Links to the rest of the course become plain text.
    fs.writeFileSync(`${to}/en.md`, fs.readFileSync(`${to}/en.md`, "utf8").replace(/\[([^\]]*)\]\(\.\.\/[^)]*\)/g, "$1"));
  }
  return folder;
}

export function removeBook(folder) {
  fs.rmSync(path.dirname(folder), { recursive: true, maxRetries: 5 });
}

export function make(folder, ...goals) {
  return execFileSync("make", goals, { cwd: folder, env: ENV, encoding: "utf8", stdio: "pipe" });
}

export function replaceIn(file, old, fresh) {
  const text = fs.readFileSync(file, "utf8");
  if (!text.includes(old)) throw new Error(`${file} lacks ${old}`);
  fs.writeFileSync(file, text.replace(old, () => fresh));
}

export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries > 1200) throw new Error(`gave up waiting for ${holds}`);
    await sleep(50);
  }
}

/** The command lines of the processes that work in the book's scratch copy. */
export function processesIn(folder) {
  return fs.readdirSync("/proc").flatMap((pid) => {
    try {
      const inside = fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(`${folder}/build/serve`);
      return inside ? [fs.readFileSync(`/proc/${pid}/cmdline`, "utf8")] : [];
    } catch {
      return [];
    }
  });
}

export async function serve(folder, env = {}) {
  const child = spawn("make", ["serve", "PORT=0"], { cwd: folder, env: { ...ENV, ...env } });
  const closed = once(child, "close");
  const server = { log: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (server.log += text));
  await until(() => server.log.includes("Ctrl-C") || child.exitCode !== null);
  const address = server.log.match(/http:\S+/)?.[0];
  if (!address) throw new Error(server.log);
  const { port, origin, searchParams } = new URL(address);
  const token = searchParams.get("token");
  const pid = Number(execFileSync("pgrep", ["-P", String(child.pid)]));

  /** Resolves when the headers arrive. `text` grows until `ended` resolves. */
  const open = (method, route, body, headers = {}) =>
    new Promise((resolve, reject) => {
      const all = Object.entries({ "X-Clbook-Token": token, ...headers }).filter(([, value]) => value !== null);
      const options = { host: "127.0.0.1", port, method, path: route, headers: Object.fromEntries(all), agent: false };
      const request = http.request(options, (response) => {
        const reply = { status: response.statusCode, text: "", close: () => request.destroy() };
        reply.ended = new Promise((done) => response.on("close", done));
        response.setEncoding("utf8").on("data", (text) => (reply.text += text));
        resolve(reply);
      });
      request.on("error", reject).end(typeof body === "object" ? JSON.stringify(body) : body);
    });
  const ask = async (...what) => {
    const reply = await open(...what);
    await reply.ended;
    return reply;
  };
  const stop = async (signal = "SIGTERM") => {
    if (child.exitCode === null) process.kill(pid, signal);
    await closed;
    assert.doesNotMatch(server.log, /Sanitizer|CRITICAL|runtime error/);
  };
  return Object.assign(server, { address, origin, port, token, open, ask, stop });
}
