// The server over plain HTTP: what it refuses, and what it survives.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { CAN_CONFINE, make, newBook, processesIn, removeBook, serve, until } from "./server.mjs";

const RUN = { slug: "count", listing: "plain.c 1" };
let book, server;

before(async () => {
  book = newBook();
  server = await serve(book, { A_SECRET: "x", SANDBOX_MEMORY: "900", SANDBOX_DISK: "40" });
});

after(async () => {
  await server.stop();
  removeBook(book);
});

async function setMain(on, body, includes = "") {
  const text = `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n${includes}\nint main(void) { ${body} }`;
  assert.equal((await on.ask("PUT", "/api/edit", { ...RUN, text })).status, 200);
}

async function runMain(body, includes) {
  await setMain(server, body, includes);
  return (await server.ask("POST", "/api/run", RUN)).text;
}

/** Starts a program that has a child of its own and never ends. */
async function startLooping(on) {
  await setMain(on, 'fork(); puts("looping"); for (;;) sleep(1);');
  const reply = await on.open("POST", "/api/run", RUN);
  await until(() => reply.text.includes("looping"));
  assert.equal(processesIn(book).filter((line) => line.startsWith("build/bin/count/plain")).length, 2);
  return reply;
}

test("it listens on loopback only, and serves the live edition without a token", async () => {
  const port = Number(server.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = fs.readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, "g"));
  assert.deepEqual(listening, ["0100007F"]);
  for (const route of ["/", "/en/count.html", "/zh/t.html", "/assets/book.css", "/assets/workbook.js"]) {
    assert.equal((await server.ask("GET", route, undefined, { "X-Clbook-Token": null })).status, 200, route);
  }
});

test("every route of the API needs the token", async () => {
  const body = { ...RUN, exercise: "shift", text: "x" };
  for (const route of ["GET state", "GET changes", "PUT edit", "PUT answer", "POST run", "POST check"]) {
    const [method, name] = route.split(" ");
    for (const token of [null, "", "0".repeat(32), server.token.slice(1), `${server.token}0`]) {
      const reply = await server.ask(method, `/api/${name}`, method === "GET" ? undefined : body, { "X-Clbook-Token": token });
      assert.equal(reply.status, 403, `${route} with ${token}`);
    }
  }
  assert.ok(!fs.existsSync(`${book}/answers`));
});

test("a foreign Host or Origin is refused even with the token, and a forwarded port is not", async () => {
  const status = async (headers) => [
    (await server.ask("GET", "/", undefined, headers)).status,
    (await server.ask("GET", "/api/state", undefined, headers)).status,
  ];
  for (const Host of ["book.example", "127.0.0.1.example", "localhost:1@book.example"]) {
    assert.deepEqual(await status({ Host }), [403, 403], Host);
  }
  for (const Origin of ["http://book.example", "null", "http://127.0.0.1:1", `${server.origin}.example`]) {
    assert.deepEqual(await status({ Origin }), [403, 403], Origin);
  }
  assert.deepEqual(await status({ Host: "localhost:9000", Origin: "http://localhost:9000" }), [200, 200]);
});

test("no path, link, slug or name leaves the book", async () => {
  fs.symlinkSync("../../Makefile", `${book}/book/live/link`);
  fs.mkdirSync(`${book}/book/live2`);
  fs.writeFileSync(`${book}/book/live2/file`, "");
  for (const route of ["/../../Makefile", "/%2e%2e/%2e%2e/Makefile", "/en/..%2f..%2f..%2fMakefile", "/link",
    "/../live2/file", `/${encodeURI(book)}/Makefile`, "/_/../words/pages.ini", "/en", "/%ff"]) {
    assert.equal((await server.ask("GET", route)).status, 404, route);
  }
  for (const [slug, exercise] of [["..", "shift"], ["t", "../../chapters/x"], ["t/../t", "shift"]]) {
    assert.equal((await server.ask("PUT", "/api/answer", { slug, exercise, text: "x" })).status, 404);
    assert.equal((await server.ask("POST", "/api/check", { slug, exercise })).status, 404);
  }
  assert.equal((await server.ask("PUT", "/api/edit", { ...RUN, slug: "../count", text: "x" })).status, 404);
  assert.ok(!fs.existsSync(`${book}/answers`));
});

test("malformed and oversized requests are refused", async () => {
  for (const body of ["", "{", "[]", "[".repeat(100_000), { ...RUN, device: 99 }, { ...RUN, device: -1 }, { ...RUN, device: "0" }]) {
    assert.equal((await server.ask("POST", "/api/run", body)).status, 400);
  }
  assert.equal((await server.ask("PUT", "/api/edit", { ...RUN, text: 3 })).status, 400);
  assert.equal((await server.ask("PUT", "/api/edit", undefined, { "Content-Length": 1 << 30 })).status, 413);
  await assert.rejects(server.ask("PUT", "/api/edit", " ".repeat(2 << 20), { "Transfer-Encoding": "chunked" }));
  const long = await server.ask("PUT", "/api/answer", { slug: "t", exercise: "shift", text: " ".repeat(300_000) });
  assert.match(long.text, /over the limit of 256 KiB/);
});

test("stored edits open in this format, keep what the book has lost, and are refused in a newer one", async () => {
  const file = `${book}/answers/count/edits.json`;
  const gone = { sum: "0", text: "kept" };
  fs.mkdirSync(`${book}/answers/count`, { recursive: true });
  fs.writeFileSync(file, JSON.stringify({ format: 1, listings: { "gone.c 1": gone } }));
  await setMain(server, "");
  assert.deepEqual(JSON.parse((await server.ask("GET", "/api/state?slug=count")).text).edits["gone.c 1"], gone);

  fs.writeFileSync(file, '{"format": 2}');
  for (const request of [["PUT", "/api/edit", { ...RUN, text: "x" }], ["POST", "/api/run", RUN], ["GET", "/api/state?slug=count"]]) {
    assert.match((await server.ask(...request)).text, /answers\/count\/edits.json is in format version 2/);
  }
  assert.equal(fs.readFileSync(file, "utf8"), '{"format": 2}');
  fs.rmSync(file);
});

test("an answer that changed on disk is not overwritten", async () => {
  const put = (text, replaces) => server.ask("PUT", "/api/answer", { slug: "t", exercise: "shift", text, replaces });
  assert.equal((await put("one\n")).status, 200);
  fs.writeFileSync(`${book}/answers/t/shift.cl`, "two\r\n");
  assert.equal((await put("three\n", "one\n")).status, 409);
  assert.equal(fs.readFileSync(`${book}/answers/t/shift.cl`, "utf8"), "two\r\n");
  assert.equal((await put("three\n", "two\n")).status, 200);
});

test("an edit that another tab has changed is not overwritten", async () => {
  const put = (text, replaces) => server.ask("PUT", "/api/edit", { ...RUN, text, replaces });
  assert.equal((await put("one")).status, 200);
  assert.deepEqual(JSON.parse((await put("two", null)).text), { text: "one" });
  assert.equal((await put("two", "one")).status, 200);
});

test("in the sandbox a program can neither write to the book nor reach this server", async (t) => {
  if (!CAN_CONFINE) return t.skip("bubblewrap does not work here");
  const said = await runMain(
    `struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(${server.port}), .sin_addr = {htonl(INADDR_LOOPBACK)}};
     printf("connect %d, ", connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to));
     printf("chapters %d, answers %d, ", !!fopen("chapters/x", "w"), !!fopen("../../answers/x", "w"));
     printf("scratch %d", !!fopen("x", "w"));`,
    "#include <arpa/inet.h>",
  );
  assert.match(said, /connect -1, chapters 0, answers 0, scratch 1/);
});

test("in the sandbox a program sees the chapters, and no other file or setting of the reader's", async (t) => {
  if (!CAN_CONFINE) return t.skip("bubblewrap does not work here");
  const paths = [`${book}/chapters/book.en.md`, `${book}/answers/t/shift.cl`, `${book}/Makefile`, `${book}/../beside`];
  fs.writeFileSync(paths[3], "");
  const said = await runMain(`${paths.map((path) => `printf("%d ", !!fopen("${path}", "r"));`).join("")} printf("%d ", !!getenv("A_SECRET"));
    printf("%d %d.", !!fopen("/tmp/x", "w"), !!fopen("/dev/shm/x", "w"));`);
  assert.match(said, /1 0 0 0 0 0 0\./);
});

test("a job is stopped at its caps on memory, disk and processes, and the next one runs", async () => {
  const wait = "for (;;) sleep(1);";
  assert.match(await runMain(`for (int i = 0; i < 1200; i++) memset(kept = malloc(1 << 20), 1, 1 << 20); ${wait}`, "#include <string.h>\nchar *volatile kept;"), /"what":"memory","limit":900/);
  const fill = 'static char b[1 << 20]; for (int i = 0; i < 60; i++) { char n[9]; sprintf(n, "f%d", i); fwrite(b, 1, sizeof b, fopen(n, "w")); }';
  assert.match(await runMain(fill + wait), /"what":"disk","limit":40/);
  assert.match(await runMain(`for (int i = 0; i < 300 && fork(); i++) continue; ${wait}`), /"what":"processes"/);
  assert.match(await runMain('puts("again");'), /again.*"passed"/s);
});

test("a crash, a flood and a hang each fail by name, and leave nothing running", async () => {
  assert.match(await runMain("abort();"), /it crashed \(signal 6/);
  assert.match(await runMain('for (;;) printf("%999s\\n", "");'), /more than the limit of 1024 KiB/);
  assert.match(await runMain("fork(); for (;;) sleep(1);"), /stopped after 3 s/);
  await until(() => processesIn(book).length === 0);
});

test("100 requests queue one at a time or are turned away, and closing them ends everything", async () => {
  const first = await startLooping(server);
  const replies = await Promise.all(Array.from({ length: 100 }, () => server.open("POST", "/api/run", RUN)));
  assert.deepEqual([...new Set(replies.map((reply) => reply.status))].sort(), [200, 429]);
  assert.equal((await server.ask("GET", "/")).status, 200);
  const running = [first, ...replies].filter(({ text }) => text.includes('"started"') && !text.includes('"verdict"'));
  assert.ok(running.length <= 1);
  for (const reply of [...replies, first]) reply.close();
  await setMain(server, 'puts("still here");');
  await until(async () => /still here.*"passed"/s.test((await server.ask("POST", "/api/run", RUN)).text));
  await until(() => processesIn(book).length === 0);
});

test("without bubblewrap nothing runs unless asked, and neither a closed request nor its own death leaves a process", async () => {
  fs.mkdirSync(`${book}/bin`);
  fs.writeFileSync(`${book}/bin/bwrap`, "#!/bin/sh\necho no namespaces here; exit 1\n", { mode: 0o755 });
  const PATH = `${book}/bin:${process.env.PATH}`;
  const refusing = await serve(book, { PATH, SANDBOX: "" });
  const statuses = [(await refusing.ask("POST", "/api/run", RUN)).status, (await refusing.ask("POST", "/api/check", { slug: "t", exercise: "shift" })).status];
  await refusing.stop();
  assert.deepEqual(statuses, [503, 503]);
  assert.match(refusing.log, /no namespaces here.*\n.*SANDBOX=none/);
  const bare = await serve(book, { PATH, SANDBOX: "none" });
  try {
    (await startLooping(bare)).close();
    await until(() => processesIn(book).length === 0);
    await startLooping(bare);
  } finally {
    await bare.stop("SIGKILL");
  }
  await until(() => processesIn(book).length === 0);
});

test("a port that is taken or is no number is named", () => {
  assert.throws(() => make(book, "serve", `PORT=${server.port}`), /cannot listen on port \d+/);
  assert.throws(() => make(book, "serve", "PORT=web"), /found PORT=web/);
});
