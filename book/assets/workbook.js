(() => {
"use strict";
// The files of this folder are joined in order into one script, and share their names.
// This one has the page's words, and helpers for making elements. Text is always set as text.

const { slug = "", lang = "en" } = document.documentElement.dataset;

/** @returns {Record<string, string>} */
function allWords() {
  return Reflect.get(window, "clbookWords");
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
function say(key, values = {}) {
  return allWords()[`live-${key}`].replace(/{{(\w+)}}/g, (_, name) => String(values[name]));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
function button(className, label, act) {
  const element = make("button", className, label);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} anchor
 * @param {string} label
 * @returns {HTMLAnchorElement}
 */
function link(anchor, label) {
  return Object.assign(make("a", "", label), { href: `#${anchor}` });
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function messageOf(error) {
  return error instanceof DOMException ? say("no-storage") : /** @type {Error} */ (error).message;
}

/**
 * What the editors and panels are built on. make serve is one, and the browser itself the other.
 * @typedef {object} Backend
 * @property {() => Promise<State>} load
 * @property {(changed: () => void) => void} watch Calls back when the state may have changed.
 * @property {(what: Saved, text: string | null, replaces: string | null) => Promise<{text: string | null}>} save
 *   Stores the text unless something other than `replaces` is there. Resolves to what is there now.
 * @property {(route: string, fields: Record<string, any>, signal: AbortSignal) => AsyncIterable<Happening>} perform
 *
 * @typedef {{exercise?: string, listing?: string}} Saved
 * @typedef {Record<string, any>} Happening One of the events in docs/workbook.md.
 * @typedef {{number: number, language: string, sum: string, answers?: string}} Listing
 * @typedef {{starter: string, text: string | null, state: string, path: string}} Answer
 *
 * @typedef {object} State
 * @property {{name: string}[]} devices
 * @property {number} device
 * @property {boolean} refuses Whether nothing may run.
 * @property {Record<string, Listing> | null} listings
 * @property {Record<string, {text: string, sum: string}> | null} edits
 * @property {Record<string, Answer>} answers
 * @property {string[]} problems
 */
// A reader's text, and the one way in which it is saved, whether it is an answer or a listing.
//
// Three rules keep it from being lost. A save names the text that it replaces, and fails if that has
// changed. Until a save succeeds, the text is a draft in the browser. And whatever is put in its
// place, by Reset or from elsewhere, sends it to the list of earlier versions.

/** @returns {string} A name that sorts by time, and that no other tab will choose. */
function uniqueName() {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** The longest that news of another tab's save may take. */
const NEWS_MS = 2000;

class Sheet extends EventTarget {
  /** @type {Promise<void> | null} */
  saving = null;
  /** Counts what this tab has done to the store, so that older news of it can be ignored. */
  version = 0;
  /** Whether the text was made in this tab. */
  isOwn = false;
  /** When this tab last saved. */
  savedAt = -Infinity;
  /** @type {Map<string, {text: string, time: number}>} Those that the browser would not store. */
  unstored = new Map();

  /**
   * @param {string} id
   * @param {{original: string, stored: string | null, isFile: boolean}} start
   * @param {(text: string | null, replaces: string | null) => Promise<{text: string | null}>} save
   */
  constructor(id, { original, stored, isFile }, save) {
    super();
    this.id = id;
    this.original = original;
    this.stored = stored;
    this.isFile = isFile;
    this.save = save;
    this.text = this.shown(stored);
    this.draftKey = `draft:${id}:${uniqueName()}`;
  }

  /**
   * A file ends with a line end, which an editor would show as an empty line.
   * @param {string | null} stored
   * @returns {string}
   */
  shown(stored) {
    return stored === null ? this.original : this.isFile ? stored.replace(/\n$/, "") : stored;
  }

  /** @returns {boolean} */
  get isSaved() {
    return this.text === this.shown(this.stored);
  }

  /** @returns {string | null} The text in its stored form. */
  get toStore() {
    if (this.isFile) return this.isSaved && this.stored !== null ? this.stored : `${this.text}\n`;
    return this.text === this.original ? null : this.text;
  }

  /**
   * @param {string} type "change", "shelved", "saved", "unsaved" or "overtaken"
   * @param {unknown} [detail]
   * @returns {void}
   */
  announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @returns {[string, Record<string, any>][]} The earlier versions, newest first. */
  earlier() {
    const all = [...clbookStore.list(`earlier:${this.id}:`), ...this.unstored];
    return all.sort(([, a], [, b]) => b.time - a.time);
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  shelve(text) {
    if (text === this.original || this.earlier().some(([, version]) => version.text === text)) return;
    const [key, version] = [`earlier:${this.id}:${uniqueName()}`, { text, time: Date.now() }];
    try {
      clbookStore.set(key, version);
    } catch {
      this.unstored.set(key, version);
    }
    this.announce("shelved");
  }

  /**
   * @param {string} key
   * @returns {void}
   */
  forget(key) {
    if (!this.unstored.delete(key)) clbookStore.set(key, null);
    this.announce("shelved");
  }

  /**
   * The browser's storage has no lock, so two tabs can each believe that their save was the last. The
   * loser hears of it a moment later. One that closes before then leaves a draft instead.
   * @returns {void}
   */
  leave() {
    if (this.isOwn && performance.now() - this.savedAt < NEWS_MS) this.keepDraft(true);
  }

  /**
   * @param {boolean} [evenIfSaved]
   * @returns {void}
   */
  keepDraft(evenIfSaved = false) {
    try {
      const isNeeded = evenIfSaved || !this.isSaved;
      clbookStore.set(this.draftKey, isNeeded ? { text: this.text, replaces: this.stored } : null);
    } catch {
      // Then leaving the page with unsaved text asks first, and that is all that can be done.
    }
  }

  /**
   * Takes up what a tab left unsaved. It goes on screen if nothing has been saved since.
   * @returns {void}
   */
  recover() {
    for (const [key, draft] of clbookStore.list(`draft:${this.id}:`)) {
      if (draft.replaces === this.stored && this.isSaved) this.type(draft.text);
      else if (draft.text !== this.text) {
        this.shelve(draft.text);
        this.announce("overtaken");
      }
      if (this.unstored.size === 0) clbookStore.set(key, null);
    }
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  type(text) {
    if (text === this.text) return;
    this.text = text;
    this.isOwn = true;
    this.keepDraft();
    this.announce("change");
    this.flush();
  }

  /**
   * Shows what the store now holds.
   * @param {string | null} stored
   * @returns {void}
   */
  follow(stored) {
    if (stored === this.stored) return;
    this.stored = stored;
    this.version++;
    const [mine, theirs] = [this.text, this.shown(stored)];
    const isAtRisk = mine !== theirs && (this.isOwn || stored === null);
    if (isAtRisk) this.shelve(mine);
    this.text = theirs;
    this.keepDraft();
    if (mine === theirs) return;
    this.isOwn = false;
    this.announce("change");
    if (isAtRisk) this.announce("overtaken");
  }

  /**
   * Saves until the store has the latest text, one request at a time. It never rejects.
   * @param {boolean} [evenIfUntouched] An answer that is checked as it starts becomes a file too.
   * @returns {Promise<void>}
   */
  flush(evenIfUntouched = false) {
    const catchUp = async () => {
      for (let must = evenIfUntouched && this.stored === null; must || !this.isSaved; must = false) {
        const sent = this.toStore;
        const { text } = await this.save(sent, this.stored);
        this.version++;
        if (text !== sent) return this.follow(text);
        this.stored = sent;
        this.savedAt = performance.now();
        this.keepDraft();
        this.announce("saved");
      }
    };
    return (this.saving ??= Promise.resolve()
      .then(catchUp)
      .catch((error) => this.announce("unsaved", error))
      .finally(() => (this.saving = null)));
  }
}
// An editor for a Sheet: a text area with clear letters, over a coloured copy of its lines.

const INDENT = "    ";
const CODE_TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
    /(?<keyword>#[ \t]*\w+|\b(?:__)?(?:kernel|global|local|constant|private|(?:read|write)_only|break|case|const|continue|default|do|else|enum|for|goto|if|inline|restrict|return|sizeof|static|struct|switch|typedef|union|volatile|while)\b)/,
    /(?<type>\b(?:(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)?|void|bool|(?:un)?signed|\w+_t)\b)/,
    /(?<number>\b(?:\d[\w.]*|CLK?_\w+))/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

/**
 * @param {string} code
 * @returns {(Node | string)[][]} The pieces of each line.
 */
function colourLines(code) {
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  /** @type {(text: string, kind?: string) => void} */
  const add = (text, kind) =>
    text.split("\n").forEach((piece, i) => {
      if (i > 0) lines.push([]);
      if (piece) lines[lines.length - 1].push(kind ? make("span", kind, piece) : piece);
    });
  let at = 0;
  for (const { 0: token, index, groups = {} } of code.matchAll(CODE_TOKENS)) {
    add(code.slice(at, index));
    add(token, Object.keys(groups).find((kind) => groups[kind]));
    at = index + token.length;
  }
  add(code.slice(at));
  return lines;
}

/** @type {Map<number, Editor>} Every listing that can be edited, by its number. */
const editors = new Map();

class Editor {
  rows = make("div", "rows");
  input = make("textarea", "");
  isOpen = false;
  /** Tab indents only after a click or typing, so that it never traps someone passing through. */
  takesTab = false;

  /**
   * @param {HTMLElement} figure
   * @param {Sheet} sheet
   * @param {{opened: () => void, run: () => void}} owner
   */
  constructor(figure, sheet, owner) {
    this.figure = figure;
    this.sheet = sheet;
    this.owner = owner;
    this.name = (figure.querySelector(".name") ?? figure.querySelector(".file"))?.textContent ?? "";
    sheet.addEventListener("change", () => (this.isOpen ? this.draw() : this.open()));
  }

  /** @returns {void} */
  open() {
    if (this.isOpen) return;
    this.isOpen = true;
    const { input } = this;
    const settings = { wrap: "off", spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
    for (const [name, value] of Object.entries(settings)) input.setAttribute(name, value);
    input.setAttribute("aria-label", say("editor", { name: this.name }));
    input.addEventListener("input", () => this.sheet.type(input.value));
    input.addEventListener("keydown", (event) => this.press(event));
    input.addEventListener("scroll", () => input.scrollTo(0, 0));
    for (const type of ["pointerdown", "input", "blur"]) input.addEventListener(type, () => (this.takesTab = type !== "blur"));
    this.rows.setAttribute("aria-hidden", "true");
    const pre = /** @type {HTMLElement} */ (this.figure.querySelector("pre"));
    pre.hidden = true;
    pre.after(make("div", "editor", make("div", "", this.rows, input)));
    this.draw();
    this.owner.opened();
  }

  /** @returns {void} */
  draw() {
    const { text } = this.sheet;
    if (this.input.value !== text) this.input.value = text;
    const rows = colourLines(text).map((pieces, i) => make("div", "", make("b", "", String(i + 1)), make("code", "", ...pieces)));
    this.rows.replaceChildren(...rows);
    // The Copy button reads the hidden listing.
    this.figure.querySelector("pre code")?.replaceChildren(`${text}\n`);
  }

  /**
   * Types over a stretch, in the one way that the browser can undo.
   * @param {number} start
   * @param {number} end
   * @param {string} text
   * @returns {void}
   */
  insert(start, end, text) {
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  /**
   * Puts other text in place of the reader's, which becomes an earlier version.
   * @param {string} text
   * @returns {void}
   */
  replace(text) {
    this.open();
    if (text === this.sheet.text) return;
    this.sheet.shelve(this.sheet.text);
    if (this.input.offsetParent) this.insert(0, this.input.value.length, text);
    this.sheet.type(text);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  press(event) {
    const { value, selectionStart: start, selectionEnd: end } = this.input;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.owner.run();
    else if (event.key === "Enter") {
      const before = value.slice(lineStart, start);
      this.insert(start, end, `\n${before.match(/^[ \t]*/)?.[0]}${before.trimEnd().endsWith("{") ? INDENT : ""}`);
    } else if (event.key === "Escape") /** @type {HTMLElement} */ (this.figure.querySelector(".go:enabled, .stop:enabled, .reset")).focus();
    else if (event.key !== "Tab" || !this.takesTab) return;
    else if (start === end && !event.shiftKey) this.insert(start, end, INDENT.slice((start - lineStart) % INDENT.length));
    else {
      const stop = start === end ? `${value}\n`.indexOf("\n", end) : end;
      const lines = value.slice(lineStart, stop);
      const moved = event.shiftKey ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
      if (moved === lines) return;
      this.insert(lineStart, stop, moved);
      if (start !== end) this.input.setSelectionRange(lineStart, lineStart + moved.length);
    }
    event.preventDefault();
  }

  /**
   * The mark lasts until the text changes.
   * @param {number} line From 1.
   * @param {"fault" | "cost"} kind
   * @param {string} text
   * @returns {void}
   */
  mark(line, kind, text) {
    if (kind === "fault") this.open();
    const row = this.rows.children[line - 1];
    if (!row || row.classList.contains("fault")) return;
    row.className = kind;
    row.querySelector("i")?.remove();
    row.append(make("i", "", text));
  }
}
// Shows what a job says: output, findings, costs, traces and the reader's own figures.

const MAX_SHOWN_CHARACTERS = 100_000;
// How a back end names a line of a listing.
const PLACE = /#code\.(\d+):(\d+)/;

/** @typedef {{kind: string, text: string, places: {file: string, line: number}[]}} Note */

/** @type {Map<Element, Node[]>} The book's own contents of each figure that shows a reader's. */
const replacedFigures = new Map();

/** @returns {void} */
function showChosenView() {
  document.querySelector(".devices select")?.dispatchEvent(new Event("change"));
}

/** @returns {void} */
function restoreFigures() {
  for (const [figure, nodes] of replacedFigures) figure.replaceChildren(...nodes);
  if (replacedFigures.size > 0) showChosenView();
  replacedFigures.clear();
}

/**
 * @param {Element} figure
 * @param {string} markup The figure, as clbook wove it with the reader's rows.
 * @param {string} device
 * @returns {void}
 */
function replaceFigure(figure, markup, device) {
  if (!replacedFigures.has(figure)) replacedFigures.set(figure, [...figure.childNodes]);
  const fresh = /** @type {Element} */ (document.createRange().createContextualFragment(markup).firstElementChild);
  const caption = /** @type {Element} */ (figure.lastElementChild);
  const note = make("p", "provenance trial", say("yours", { device }));
  figure.replaceChildren(...[...fresh.children].slice(0, -1), note, caption);
}

/**
 * @param {string} text
 * @returns {(Node | string)[]} The text, with each place as a link to its listing.
 */
function withLinks(text) {
  const pieces = text.split(PLACE);
  return pieces.map((piece, i) => {
    if (i % 3 !== 1) return i % 3 ? "" : piece;
    const name = editors.get(Number(piece))?.name ?? "";
    return link(`code.${piece}`, say("place", { name, line: pieces[i + 1] }));
  });
}

/**
 * @param {[number, string][]} functions The first line and the text of each.
 * @returns {HTMLElement}
 */
function traceSource(functions) {
  const rows = functions.flatMap(([first, text]) =>
    colourLines(text.trimEnd()).map((pieces, i) => {
      const row = make("span", "", make("span", "trace-number", `${first + i} `), ...pieces);
      row.dataset.line = String(first + i);
      return row;
    }),
  );
  return Object.assign(make("pre", "trace-source", make("code", "", ...rows)), { tabIndex: 0 });
}

/**
 * @param {string} trace A line of JSON for each launch.
 * @param {Record<string, number>} widths
 * @returns {HTMLElement} A player, which starts when it is sent "clbook-trace".
 */
function tracePlayer(trace, widths) {
  const figure = /** @type {HTMLElement} */ (document.createRange().createContextualFragment(allWords().player).firstElementChild);
  const launches = trace.trim().split("\n").map((line) => JSON.parse(line));
  launches.forEach((launch, i) => {
    figure.append(traceSource(launch.source));
    launch.source = i;
    for (const buffer of launch.buffers) if (Object.hasOwn(widths, buffer.name)) buffer.width = widths[buffer.name];
  });
  figure.dataset.launches = JSON.stringify(launches);
  for (const part of figure.querySelectorAll("figcaption, .trace-table")) part.remove();
  return figure;
}

class JobReport {
  /** @type {HTMLElement | null} */
  terminal = null;
  shown = 0;
  /** @type {Set<string>} Notes that several steps repeat are shown once. */
  noted = new Set();
  /** @type {{status: string, text: string} | null} Null until something has been judged. */
  outcome = null;
  /** @type {Record<string, number>} How many runs passed, failed or were skipped. */
  counts = { passed: 0, failed: 0, skipped: 0 };

  /**
   * @param {HTMLElement} area
   * @param {string} device
   * @param {Editor | undefined} own The editor above it.
   */
  constructor(area, device, own) {
    this.area = area;
    this.device = device;
    this.own = own;
    this.notes = area.appendChild(make("ul", "notes"));
  }

  /**
   * @param {HTMLElement} element
   * @returns {void}
   */
  add(element) {
    this.terminal ??= this.area.appendChild(make("figure", "output", make("figcaption", "", say("output", { device: this.device }))));
    this.terminal.append(element);
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  print(text) {
    const room = MAX_SHOWN_CHARACTERS - this.shown;
    if (room < 0) return;
    this.shown += text.length;
    if (this.terminal?.lastElementChild?.tagName !== "PRE") this.add(Object.assign(make("pre", ""), { tabIndex: 0 }));
    this.terminal?.lastElementChild?.append(make("samp", "", ...withLinks(text.slice(0, room))));
    if (text.length > room) this.add(make("p", "remark", say("cut")));
  }

  /**
   * @param {Note} note
   * @returns {{editor: Editor, line: number}[]}
   */
  placesOf({ places }) {
    const found = places.flatMap(({ file, line }) => {
      const editor = editors.get(Number(`${file}:0`.match(PLACE)?.[1]));
      return editor ? [{ editor, line }] : [];
    });
    return found.sort((a, b) => a.line - b.line);
  }

  /**
   * @param {Note} note
   * @param {string} kind "fault", or "advice" if no line is to be marked.
   * @returns {void}
   */
  note(note, kind) {
    const key = JSON.stringify([note.kind, note.places.length ? note.places : note.text]);
    if (this.noted.has(key)) return;
    this.noted.add(key);
    const labels = this.placesOf(note).map(({ editor, line }) => {
      if (kind === "fault") editor.mark(line, "fault", note.text);
      return editor === this.own ? make("b", "", say("line", { line })) : make("b", "", link(editor.figure.id, say("place", { name: editor.name, line })));
    });
    this.notes.append(make("li", kind, ...labels, note.text));
  }

  /**
   * Shows a judgement's findings, costs and trace.
   * @param {Happening} judgement
   * @returns {void}
   */
  inspect({ status, notes, advice, costs, trace, run }) {
    const isOwn = (/** @type {Note} */ note) => this.placesOf(note).some(({ editor }) => editor.isOpen);
    const isMeant = run?.expect && status === "passed";
    for (const note of notes) {
      if (note.kind !== "warning") this.note(note, isMeant ? "advice" : "fault");
      else if (isOwn(note)) this.note(note, "advice");
    }
    if (status !== "failed" && !run?.traced) for (const note of advice) if (isOwn(note) || !this.own || note.kind === "speed") this.note(note, "advice");
    for (const cost of costs) for (const { editor, line } of this.placesOf(cost)) editor.mark(line, "cost", cost.text);
    if (!trace || (!run?.traced && this.area.querySelector(".own-trace"))) return;
    const fold = make("details", "own-trace fold", make("summary", "", say("your-trace")));
    const show = () => {
      if (fold.children.length === 1) fold.appendChild(tracePlayer(trace, run?.widths ?? {})).dispatchEvent(new Event("clbook-trace", { bubbles: true }));
    };
    fold.addEventListener("toggle", show);
    this.area.append(fold);
    fold.open = Boolean(run?.traced);
  }

  /**
   * A run that fails on purpose and no longer does is the reader's success.
   * @param {Happening} verdict
   * @returns {void}
   */
  judge({ status, cause, reason, meant_to_fail }) {
    const isMended = cause === "did-not-fail" || cause === "did-compile";
    const kind = isMended ? "passed" : status;
    const text = isMended ? say("mended") : status === "passed" ? say(meant_to_fail ? "run-expected" : "finished") : say(`run-${status}`, { reason });
    if (this.terminal && text !== say("finished")) this.add(make("p", kind === "failed" ? "remark failure" : "remark", text));
    const { counts } = this;
    counts[kind]++;
    if (kind === "failed" && counts.failed === 1) this.outcome = { status: kind, text };
    if (counts.failed) return;
    if (counts.skipped) this.outcome = { status: "skipped", text: say(counts.passed ? "some-skipped" : "all-skipped") };
    else if (!this.outcome || text !== say("finished")) this.outcome = { status: meant_to_fail && !isMended ? "skipped" : kind, text };
  }

  /**
   * @param {Happening} grade
   * @returns {void}
   */
  grade(grade) {
    if (grade.status === "passed" && grade.simulated) this.notes.append(make("li", "", say("clean")));
    this.inspect(grade);
    if (grade.output.trim()) {
      this.terminal ??= this.area.appendChild(make("figure", "output", make("figcaption", "", say("check-output"))));
      this.print(grade.output);
    }
    this.outcome = { status: grade.status, text: say(grade.status) };
  }

  /**
   * @param {Record<string, string>} figures
   * @returns {void}
   */
  compare(figures) {
    const links = [];
    for (const [anchor, markup] of Object.entries(figures)) {
      const figure = document.getElementById(anchor);
      if (!figure) continue;
      replaceFigure(figure, markup, this.device);
      links.push(link(anchor, figure.querySelector("figcaption b")?.textContent ?? anchor));
    }
    if (links.length) this.area.append(make("p", "compare", say("compare"), ...links));
    showChosenView();
  }

  /**
   * @param {Happening} picture
   * @returns {void}
   */
  picture({ name, bytes }) {
    const holder = this.area.querySelector(".pictures") ?? this.area.appendChild(make("div", "pictures"));
    const image = Object.assign(make("img", ""), { alt: name, src: URL.createObjectURL(new Blob([bytes])) });
    holder.append(make("div", "", image, make("p", "", name)));
  }

  /**
   * @param {Happening} event
   * @returns {void}
   */
  show(event) {
    const { type } = event;
    if (type === "command") this.add(make("p", "command", make("kbd", "", event.text)));
    else if (type === "step" || type === "inspection") this.inspect(event);
    else if (type === "verdict") this.judge(event);
    else if (type === "grade") this.grade(event);
    else if (type === "figures") this.compare(event.figures);
    else if (type === "picture") this.picture(event);
    else if (type === "over-limit") this.outcome = { status: "failed", text: say(`over-${event.what}`, event) };
    else if (type === "mistakes") {
      for (const note of event.notes) this.note(note, "fault");
      this.outcome = { status: "failed", text: say("untangled") };
    } else if (event.text) this.print(event.text);
    // What a device lets pass, the simulator may not.
    if (type === "inspection" && event.cause === "findings" && this.outcome?.status === "passed") {
      this.outcome = { status: "failed", text: say("only-simulator") };
    }
  }
}
// The buttons under an editor or a run's output, and the job that they start and stop.

/** What the reader is doing, for deciding when the page may reload. */
const activity = { jobs: new Set(), touched: false };

/**
 * Every picker on the page shows the same device, which is remembered by name.
 * @param {State} state
 * @returns {HTMLSelectElement}
 */
function devicePicker({ devices, device }) {
  const picker = make("select", "run-device", ...devices.map(({ name }) => new Option(name)));
  const remembered = devices.findIndex(({ name }, i) => `${i} ${name}` === clbookStore.list("device")[0]?.[1].name);
  picker.selectedIndex = remembered < 0 ? device : remembered;
  picker.title = say("device");
  picker.addEventListener("change", () => {
    for (const other of document.querySelectorAll("select")) {
      if (other.className === picker.className) other.selectedIndex = picker.selectedIndex;
    }
    clbookStore.set("device", { name: `${picker.selectedIndex} ${picker.value}` });
  });
  return picker;
}

/**
 * The list of a sheet's earlier versions, which shows only when there are some.
 * @param {Editor} editor
 * @returns {HTMLElement}
 */
function earlierVersions(editor) {
  const { sheet } = editor;
  const [summary, list] = [make("summary", ""), make("div", "")];
  const fold = make("details", "earlier fold", summary, list);
  const draw = () => {
    const versions = sheet.earlier();
    fold.hidden = versions.length === 0;
    summary.textContent = say("earlier", { count: versions.length });
    list.replaceChildren(
      ...versions.map(([key, { text, time }]) => {
        const restore = button("", say("restore"), () => editor.replace(text));
        const forget = button("", say("forget"), () => confirm(say("forget-sure")) && sheet.forget(key));
        const tools = make("div", "tools", make("span", "", new Date(time).toLocaleString(lang)), restore, forget);
        return make("div", "version", tools, Object.assign(make("pre", "", text), { tabIndex: 0 }));
      }),
    );
  };
  sheet.addEventListener("shelved", draw);
  addEventListener("storage", ({ key }) => key?.includes(":earlier:") && draw());
  draw();
  return fold;
}

class Panel {
  /** @type {AbortController | null} */
  job = null;
  done = Promise.resolve();
  status = make("p", "status");
  saveNote = make("p", "save-note");
  area = make("div", "report");

  /**
   * @param {State} state
   * @param {object} task
   * @param {string} task.label
   * @param {() => Editor[]} task.editors Those whose text the verdict depends on.
   * @param {(device: number, signal: AbortSignal) => AsyncIterable<Happening>} task.perform
   * @param {Editor} [task.editor] The one above it.
   * @param {(event: Happening) => void} [task.hear]
   */
  constructor(state, task) {
    this.task = task;
    this.refuses = state.refuses;
    this.go = button("go", task.label, () => this.start());
    this.go.title = say("keys");
    this.stop = button("stop", say("stop"), () => this.job?.abort());
    this.stop.disabled = true;
    this.picker = devicePicker(state);
    const reset = button("reset", say("reset"), () => this.reset());
    const device = state.devices.length > 1 ? this.picker : make("span", "run-device", this.picker.value);
    for (const note of [this.status, this.saveNote]) note.setAttribute("role", "status");
    this.element = make("div", "panel", make("div", "tools", this.go, this.stop, reset, device), this.saveNote, this.status, this.area);
    addEventListener("clbook-edit", (event) => {
      if (task.editors().includes(/** @type {CustomEvent} */ (event).detail)) this.outdate();
    });
    if (task.editor) this.attach(task.editor);
  }

  /**
   * @param {Editor} editor
   * @returns {void}
   */
  attach(editor) {
    const { sheet } = editor;
    const note = (/** @type {string} */ text) => (this.saveNote.textContent = text);
    sheet.addEventListener("change", () => dispatchEvent(new CustomEvent("clbook-edit", { detail: editor })));
    sheet.addEventListener("saved", () => note(""));
    sheet.addEventListener("unsaved", (event) => note(say("not-saved", { reason: messageOf(/** @type {CustomEvent} */ (event).detail) })));
    sheet.addEventListener("overtaken", () => note(say("changed-elsewhere")));
    this.element.append(earlierVersions(editor));
  }

  /**
   * @param {string} text
   * @param {string} [kind] "passed", "failed" or "skipped"
   * @returns {void}
   */
  tell(text, kind = "") {
    this.status.textContent = text;
    this.status.className = `status ${kind}`;
  }

  /**
   * Takes the verdict away. What the job said stays, dimmed, to work from.
   * @returns {void}
   */
  outdate() {
    this.job?.abort("outdated");
    const hasReport = this.area.childElementCount > 0;
    this.area.classList.toggle("outdated", hasReport);
    this.tell(hasReport ? say("outdated") : "");
    if (hasReport) for (const note of document.querySelectorAll(".provenance.trial")) note.textContent = say("yours-outdated");
  }

  /** @returns {void} */
  clear() {
    this.area.replaceChildren();
    this.area.className = "report";
    this.tell("");
    restoreFigures();
    for (const editor of this.task.editors()) if (editor.isOpen) editor.draw();
  }

  /** @returns {Promise<void>} */
  async reset() {
    this.job?.abort();
    await this.done;
    this.task.editor?.replace(this.task.editor.sheet.original);
    this.clear();
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async perform(signal) {
    this.tell(say("running"));
    const report = new JobReport(this.area, this.picker.value, this.task.editor);
    for await (const event of this.task.perform(this.picker.selectedIndex, signal)) {
      signal.throwIfAborted();
      if (event.type === "queued" && event.ahead > 0) this.tell(say("waiting"));
      if (event.type === "started") this.tell(say("running"));
      report.show(event);
      this.task.hear?.(event);
    }
    signal.throwIfAborted();
    this.tell(report.outcome?.text ?? say("unfinished"), report.outcome?.status ?? "failed");
  }

  /** @returns {void} */
  start() {
    if (this.job) return;
    if (this.refuses) return this.tell(say("no-sandbox"), "skipped");
    const { signal } = (this.job = new AbortController());
    this.clear();
    this.swap(this.go, this.stop);
    const done = this.perform(signal)
      .catch((error) => (signal.aborted ? this.tell(say(signal.reason === "outdated" ? "outdated" : "stopped")) : this.tell(error.message, "failed")))
      .finally(() => {
        activity.jobs.delete(done);
        this.job = null;
        this.swap(this.stop, this.go);
      });
    activity.jobs.add((this.done = done));
    activity.touched = true;
  }

  /**
   * Disables one button and enables the other, which takes the focus if the first had it.
   * @param {HTMLButtonElement} from
   * @param {HTMLButtonElement} to
   * @returns {void}
   */
  swap(from, to) {
    to.disabled = false;
    if (document.activeElement === from) to.focus({ preventScroll: true });
    from.disabled = true;
  }
}
// Gives each listing, exercise and run of a chapter its editor and its panel.

class ChapterPage {
  /** @type {Map<string, Editor>} The listings that are no answers, by key. */
  listings = new Map();
  /** @type {Map<string, {editor: Editor, panel: Panel}>} */
  exercises = new Map();

  /**
   * @param {Backend} backend
   * @param {State} state
   * @param {string} runs A selector for the runs that it can repeat.
   */
  constructor(backend, state, runs) {
    this.backend = backend;
    this.state = state;
    for (const [key, listing] of Object.entries(state.listings ?? {})) {
      const figure = document.getElementById(`code.${listing.number}`);
      if (!figure) continue;
      const editor = listing.answers ? this.addExercise(figure, listing.answers) : this.addListing(figure, key, listing);
      editors.set(listing.number, editor);
      figure.addEventListener("focusin", () => (activity.touched = true));
      figure.addEventListener("clbook-launch", () => {
        editor.open();
        editor.input.focus();
      });
      editor.sheet.recover();
      if (editor.sheet.earlier().length > 0) editor.open();
    }
    for (const run of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(runs))) {
      const panel = this.runPanel({ run: run.dataset.run });
      run.addEventListener("clbook-launch", () => panel.start());
      run.append(panel.element);
    }
    backend.watch(() => this.refresh());
  }

  /**
   * A job is sent the text on screen, whatever is stored.
   * @param {Record<string, unknown>} fields
   * @param {Editor} [editor]
   * @returns {Panel}
   */
  runPanel(fields, editor) {
    const edits = () => {
      const changed = [...this.listings].filter(([, { sheet }]) => sheet.text !== sheet.original);
      return Object.fromEntries(changed.map(([key, { sheet }]) => [key, { text: sheet.text }]));
    };
    return new Panel(this.state, {
      label: say("run"),
      editor,
      editors: () => [...this.listings.values()],
      perform: (device, signal) => this.backend.perform("run", { ...fields, device, edits: edits() }, signal),
    });
  }

  /**
   * @param {HTMLElement} figure
   * @param {string} key
   * @param {Listing} listing
   * @returns {Editor}
   */
  addListing(figure, key, listing) {
    const original = (figure.querySelector("pre code")?.textContent ?? "").replace(/\n$/, "");
    const edit = this.state.edits?.[key];
    const start = { original, stored: edit?.text ?? null, isFile: false };
    const sheet = new Sheet(`${slug}/${key}`, start, (...texts) => this.backend.save({ listing: key }, ...texts));
    const opener = button("edit", say("edit"), () => figure.dispatchEvent(new Event("clbook-launch")));
    const editor = new Editor(figure, sheet, { run: () => panel.start(), opened: () => opener.replaceWith(panel.element) });
    const panel = this.runPanel({ listing: key }, editor);
    const badge = Object.assign(make("span", "edited", say("edited")), { hidden: !edit });
    sheet.addEventListener("change", () => (badge.hidden = sheet.text === original));
    figure.querySelector("figcaption")?.append(badge);
    figure.append(opener);
    if (edit) editor.open();
    if (edit && edit.sum !== listing.sum) panel.tell(say("book-changed"), "skipped");
    this.listings.set(key, editor);
    return editor;
  }

  /**
   * @param {HTMLElement} figure
   * @param {string} name
   * @returns {Editor}
   */
  addExercise(figure, name) {
    const { starter, text, path, state } = this.state.answers[name];
    const { backend } = this;
    const start = { original: starter.replace(/\n$/, ""), stored: text, isFile: true };
    const sheet = new Sheet(`${slug}/${name}`, start, (...texts) => backend.save({ exercise: name }, ...texts));
    const editor = new Editor(figure, sheet, { run: () => panel.start(), opened: () => figure.append(panel.element) });
    const panel = new Panel(this.state, {
      label: say("check"),
      editor,
      editors: () => [editor],
      async *perform(device, signal) {
        await sheet.flush(true);
        yield* backend.perform("check", { exercise: name, text: sheet.toStore, device }, signal);
      },
    });
    figure.querySelector("figcaption")?.replaceChildren(make("span", "file", (editor.name = path)));
    editor.open();
    if (state === "passed") panel.tell(say("passed"), "passed");
    this.exercises.set(name, { editor, panel });
    return editor;
  }

  /**
   * Follows what other tabs and editors have stored, and tries again what could not be saved.
   * @returns {Promise<void>}
   */
  async refresh() {
    const versions = new Map([...editors.values()].map(({ sheet }) => [sheet, sheet.version]));
    const jobs = [...activity.jobs];
    const state = await this.backend.load().catch(() => null);
    if (!state || state.problems.length > 0) return;
    /** @type {(editor: Editor, stored: string | null) => boolean} */
    const follow = ({ sheet }, stored) => {
      if (sheet.saving || sheet.version !== versions.get(sheet)) return false;
      sheet.follow(stored);
      if (!sheet.isSaved) sheet.flush();
      return sheet.isSaved;
    };
    for (const [key, editor] of this.listings) follow(editor, state.edits?.[key]?.text ?? null);
    for (const [name, { editor, panel }] of this.exercises) {
      const answer = state.answers[name];
      if (!answer || !follow(editor, answer.text) || panel.job || jobs.includes(panel.done)) continue;
      const saysPassed = panel.status.classList.contains("passed");
      if (saysPassed && answer.state !== "passed") panel.outdate();
      if (!saysPassed && answer.state === "passed" && !panel.area.childElementCount) panel.tell(say("passed"), "passed");
    }
  }
}
// The back end under make serve: the routes in docs/workbook.md, and news of its builds.

const RETRY_MS = 1000;
const PLACE_KEY = `clbook.place.${location.pathname}`;

/**
 * Moves the token from the address into storage, which unlike a cookie is not shared with the
 * machine's other ports.
 * @returns {void}
 */
function keepToken() {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token === null) return;
  localStorage.setItem("clbook.token", token);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/**
 * Resolves to a response that succeeded or reports a conflict. Other failures throw an error whose
 * message is for the reader.
 * @param {string} method
 * @param {string} route
 * @param {Record<string, unknown>} [fields]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function ask(method, route, fields = {}, signal) {
  const all = { slug, lang, ...fields };
  const query = method === "GET" ? `?${new URLSearchParams(all)}` : "";
  const response = await fetch(`/api/${route}${query}`, {
    method,
    signal,
    headers: { "X-Clbook-Token": localStorage.getItem("clbook.token") ?? "" },
    body: query ? undefined : JSON.stringify(all),
  }).catch(() => Promise.reject(new Error(say("offline"))));
  if (response.ok || response.status === 409) return response;
  throw new Error(response.status === 403 ? say("no-token") : await response.text());
}

/** @type {Backend} */
const serverBackend = {
  async load() {
    const state = await (await ask("GET", "state")).json();
    dispatchEvent(new CustomEvent("clbook-progress", { detail: state.progress }));
    return state;
  },

  watch(changed) {
    setInterval(() => document.hidden || changed(), RETRY_MS);
    addEventListener("focus", changed);
  },

  async save(what, text, replaces) {
    const response = await ask("PUT", what.exercise ? "answer" : "edit", { ...what, text, replaces });
    return response.ok ? { text } : response.json();
  },

  async *perform(route, fields, signal) {
    const body = /** @type {ReadableStream<Uint8Array>} */ ((await ask("POST", route, fields, signal)).body);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece; !(piece = await reader.read()).done; ) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line) yield JSON.parse(line);
    }
    if (route === "check") await this.load();
  },
};

/**
 * The browser restores the scroll position before editors and folds have their heights, so after a
 * reload this does it again.
 * @returns {void}
 */
function keepPlace() {
  const folds = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".text details:not(.panel *)"))];
  const place = JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (place && arrival.type === "reload") {
    folds.forEach((fold, i) => (fold.open = place.open[i]));
    scrollTo(0, place.top);
  }
  addEventListener("pagehide", () => {
    sessionStorage.setItem(PLACE_KEY, JSON.stringify({ top: scrollY, open: folds.map((fold) => fold.open) }));
  });
}

/**
 * A hidden tab does not listen, because a browser allows a server only a few connections.
 * @returns {Promise<AbortSignal>} Fires when the tab is next hidden.
 */
async function whileVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
  const hiding = new AbortController();
  document.onvisibilitychange = () => hiding.abort();
  return hiding.signal;
}

/**
 * Reloads the page when it has been rebuilt, or shows the author's mistakes.
 * @param {number} loaded The server's tick when it sent the page.
 * @param {boolean} hasEditors Whether the page was set up with the server's help.
 * @returns {Promise<void>}
 */
async function followBuilds(loaded, hasEditors) {
  const banner = document.body.appendChild(make("div", "banner"));
  banner.setAttribute("role", "status");
  for (let since = 0; ; ) {
    const signal = await whileVisible();
    try {
      const news = await (await ask("GET", "changes", { since }, signal)).json();
      since = news.tick;
      banner.replaceChildren();
      if (news.building) banner.append(make("p", "", say("building", { slug: news.building })));
      if (news.mistakes) banner.append(make("div", "mistakes", make("p", "", say("mistakes")), make("pre", "", news.mistakes)));
      // The book's own new results are not worth losing a reader's output for.
      if (!hasEditors || news.text > loaded || (news.results > loaded && !activity.touched)) {
        await Promise.allSettled([...activity.jobs, ...[...editors.values()].map(({ sheet }) => sheet.flush())]);
        return location.reload();
      }
    } catch (error) {
      since = 0;
      if (signal.aborted) continue;
      banner.replaceChildren(make("p", "", messageOf(error)));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
// Tangles a chapter's kernels in the page, with the reader's text in place of the book's.

/**
 * A chapter, as tangle/play/play.c packs it.
 * @typedef {object} Lesson
 * @property {Record<string, Listing & {runs: string[], exercise: string | null}>} listings
 * @property {Record<string, Record<string, string>>} starters Each language's text, and the checker's "sum".
 * @property {Record<string, {budgets: number[], solution: string}>} exercises
 * @property {Happening[]} runs
 * @property {Record<string, string>} programs In base64, as are the files.
 * @property {Record<string, string>} files
 * @property {Record<string, {isGuarded: boolean, blocks: CodeBlock[]}>} tangled
 * @property {Record<string, CodeBlock[]>} fragments By "slug::name".
 *
 * @typedef {{slug: string, number: number, text: string}} CodeBlock
 * @typedef {{file: string, line: number}} Spot
 * @typedef {{text: string, origins: Spot[]}} Tangled
 */

const MAX_TANGLED_LINES = 100_000;

/**
 * @param {Lesson} lesson
 * @param {string} path
 * @param {Note[]} mistakes Gains each fragment that is unknown or holds itself.
 * @returns {Tangled}
 */
function tangleFile(lesson, path, mistakes) {
  const { isGuarded, blocks } = lesson.tangled[path];
  const lines = isGuarded ? ["#pragma once"] : [];
  const origins = lines.map(() => ({ file: path, line: 1 }));
  /** @type {(blocks: CodeBlock[], open: string[]) => void} */
  const expand = (parts, open) => {
    for (const block of parts) {
      const isHere = block.slug === slug;
      const text = (isHere ? editors.get(block.number)?.sheet.text : null) ?? block.text.replace(/\n$/, "");
      text.split("\n").forEach((line, row) => {
        const origin = { file: isHere ? `#code.${block.number}` : block.slug, line: row + 1 };
        const name = line.match(/^[ \t]*<<([^<>]+)>>[ \t]*$/)?.[1].trim();
        const key = name?.includes("::") ? name : `${block.slug}::${name}`;
        if (!name) {
          lines.push(line);
          origins.push(origin);
        } else if (lesson.fragments[key] && !open.includes(key) && lines.length < MAX_TANGLED_LINES) {
          expand(lesson.fragments[key], [...open, key]);
        } else {
          mistakes.push({ kind: "fragment", text: say(lesson.fragments[key] ? "endless-fragment" : "no-fragment", { name }), places: [origin] });
        }
      });
    }
  };
  expand(blocks, []);
  return { text: `${lines.join("\n")}\n`, origins };
}

/**
 * Renames an event's places, from tangled files to the listings that they came from.
 * @param {Happening} event
 * @param {Record<string, Tangled>} files
 * @returns {Happening}
 */
function locatePlaces(event, files) {
  /** @type {(spot: Spot) => Spot} */
  const locate = (spot) => files[spot.file.replace(/^\.\//, "")]?.origins[spot.line - 1] ?? spot;
  for (const note of [...(event.notes ?? []), ...(event.advice ?? []), ...(event.costs ?? [])]) note.places = note.places.map(locate);
  if (event.type !== "output") return event;
  const text = event.text.replace(/^([^\s:]+):(\d+)(?::\d+)?/gm, (/** @type {string} */ whole, /** @type {string} */ file, /** @type {string} */ line) => {
    const spot = locate({ file, line: Number(line) });
    return spot.file === file ? whole : `${spot.file}:${spot.line}`;
  });
  return { ...event, text };
}
// The back end of the published book: text stays in the browser, and jobs run on the simulator, in
// a worker that lasts for one job.

const MAX_ANSWER_KIB = 256;

/** @type {Promise<void> | null} */
let engineLoading = null;

/**
 * @param {Record<string, unknown>} order As theme/worker/jobs.js takes it.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Happening>}
 */
async function* inWorker(order, signal) {
  if (!window.WebAssembly) throw new Error(say("no-wasm"));
  await (engineLoading ??= clbookLoad("play/engine.js")).catch((error) => {
    engineLoading = null;
    throw error;
  });
  signal.throwIfAborted();
  const engine = Reflect.get(window, "clbookEngine");
  const address = URL.createObjectURL(new Blob([engine.worker], { type: "text/javascript" }));
  const worker = new Worker(address);
  const events = new ReadableStream({
    start(stream) {
      worker.onmessage = ({ data }) => (data.type === "done" ? stream.close() : stream.enqueue(data));
      worker.onerror = ({ message }) => stream.error(new Error(message));
      signal.addEventListener("abort", () => {
        worker.terminate();
        stream.error(signal.reason);
      });
    },
  }).getReader();
  worker.postMessage({ ...order, engine: engine.module, words: allWords() });
  try {
    for (let next; !(next = await events.read()).done; ) yield next.value;
  } finally {
    worker.terminate();
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {string} key
 * @param {string | null} text
 * @param {string | null} replaces
 * @param {Record<string, string>} [more] Other fields of the record.
 * @returns {{text: string | null}}
 */
function storeText(key, text, replaces, more) {
  if (new Blob([text ?? ""]).size > MAX_ANSWER_KIB * 1024) throw new Error(say("too-long", { limit: MAX_ANSWER_KIB }));
  const stored = clbookStore.get(key)?.text ?? null;
  if (stored !== null && stored !== replaces) return { text: stored };
  clbookStore.set(key, text === null ? null : { text, ...more });
  return { text };
}

/** @returns {State} What any page knows of this back end. */
function simulatorState() {
  return { devices: [{ name: say("simulator") }], device: 0, refuses: false, listings: {}, edits: {}, answers: {}, problems: [] };
}

/** @implements {Backend} */
class BrowserBackend {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
  }

  /** @returns {Promise<State>} */
  async load() {
    const state = { ...simulatorState(), listings: this.lesson.listings };
    const [edits, answers, grades] = ["edit", "answer", "grade"].map((kind) => {
      const start = `${kind}:${slug}/`;
      return Object.fromEntries(clbookStore.list(start).map(([key, record]) => [key.slice(start.length), record]));
    });
    state.edits = /** @type {State["edits"]} */ (edits);
    for (const [name, starter] of Object.entries(this.lesson.starters)) {
      const text = answers[name]?.text ?? null;
      const hasPassed = text !== null && grades[name]?.text === text && grades[name].checker === starter.sum;
      state.answers[name] = { starter: starter[lang], text, state: hasPassed ? "passed" : "started", path: `${name}.cl` };
    }
    return state;
  }

  /**
   * @param {() => void} changed
   * @returns {void}
   */
  watch(changed) {
    for (const type of ["storage", "pageshow", "clbook-stored"]) addEventListener(type, changed);
  }

  /** @type {Backend["save"]} */
  async save({ exercise, listing = "" }, text, replaces) {
    if (!exercise) return storeText(`edit:${slug}/${listing}`, text, replaces, { sum: this.lesson.listings[listing].sum });
    const stored = storeText(`answer:${slug}/${exercise}`, text, replaces);
    dispatchEvent(new Event("clbook-graded"));
    return stored;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Happening} grade
   * @returns {void}
   */
  remember(name, text, { status }) {
    try {
      clbookStore.set(`grade:${slug}/${name}`, status === "passed" ? { text, checker: this.lesson.starters[name].sum } : null);
    } catch {
      // The editor has said already that nothing can be stored.
    }
    dispatchEvent(new Event("clbook-graded"));
  }

  /** @type {Backend["perform"]} */
  async *perform(route, fields, signal) {
    const { lesson } = this;
    /** @type {Note[]} */
    const notes = [];
    const files = Object.fromEntries(Object.keys(lesson.tangled).map((path) => [path, tangleFile(lesson, path, route === "check" ? [] : notes)]));
    if (notes.length > 0) return yield { type: "mistakes", notes };
    const texts = Object.fromEntries(Object.entries(files).map(([path, { text }]) => [path, text]));
    const order = { programs: lesson.programs, files: lesson.files, texts };
    const listing = lesson.listings[fields.listing];
    const name = fields.exercise ?? listing?.exercise;
    if (!name) {
      const runs = lesson.runs.filter((run) => (listing?.runs ?? [fields.run]).includes(run.name));
      for await (const event of inWorker({ ...order, job: "run", runs }, signal)) yield locatePlaces(event, { ...files, "<source>": files[event.kernel] });
      return;
    }
    const { budgets, solution } = lesson.exercises[name];
    const file = `#code.${Object.values(lesson.listings).find(({ answers }) => answers === name)?.number}`;
    /** @type {string} */
    const text = fields.text ?? files[solution].text;
    const answer = listing ? files[solution] : { text, origins: text.split("\n").map((_, row) => ({ file, line: row + 1 })) };
    for await (const event of inWorker({ ...order, job: "check", exercise: name, answer: text, budgets }, signal)) {
      if (event.type === "grade" && !listing) this.remember(name, text, event);
      yield locatePlaces(event, { "answer.cl": answer });
    }
  }
}
// All of a reader's answers and edits as one file, which "make answers" also reads and writes.

const MAX_BUNDLE_MIB = 16;

/** @returns {void} */
function exportAnswers() {
  /** @type {(kind: string) => Record<string, Record<string, any>>} */
  const all = (kind) => Object.fromEntries(clbookStore.list(`${kind}:`).map(([key, record]) => [key.slice(kind.length + 1), { ...record, format: undefined }]));
  const [answers, edits, grades] = [all("answer"), all("edit"), all("grade")];
  // What could not be stored is still on screen.
  for (const { sheet } of editors.values()) {
    if (!sheet.isSaved) (sheet.isFile ? answers : edits)[sheet.id] = { text: sheet.toStore ?? sheet.text, sum: sheet.isFile ? undefined : "" };
  }
  for (const [id, answer] of Object.entries(answers)) if (grades[id]?.text === answer.text) answer.passed = grades[id].checker;
  const bundle = new Blob([JSON.stringify({ format: clbookStore.FORMAT, answers, edits }, null, 1)], { type: "application/json" });
  Object.assign(make("a", ""), { href: URL.createObjectURL(bundle), download: "answers.json" }).click();
}

/**
 * Whatever it replaces becomes an earlier version. A file that is refused changes nothing.
 * @param {File} file
 * @returns {Promise<string>} What happened.
 */
async function importAnswers(file) {
  if (file.size > MAX_BUNDLE_MIB << 20) return say("bundle-large", { limit: MAX_BUNDLE_MIB });
  const bundle = await new Response(file).json().catch(() => null);
  if (bundle?.format > clbookStore.FORMAT) return say("bundle-newer");
  const entries = ["answer", "edit"].flatMap((kind) => Object.entries(bundle?.[`${kind}s`] ?? {}).map(([id, record]) => ({ kind, id, record })));
  if (bundle?.format !== clbookStore.FORMAT || entries.some(({ record }) => typeof record?.text !== "string")) return say("bundle-damaged");
  for (const { kind, id, record } of entries) {
    const old = clbookStore.get(`${kind}:${id}`)?.text;
    if (old !== undefined && old !== record.text) {
      clbookStore.set(`earlier:${id}:${uniqueName()}`, { text: kind === "answer" ? old.replace(/\n$/, "") : old, time: Date.now() });
    }
    clbookStore.set(`${kind}:${id}`, { text: record.text, sum: record.sum });
    if (record.passed) clbookStore.set(`grade:${id}`, { text: record.text, checker: record.passed });
  }
  for (const type of ["clbook-stored", "clbook-graded"]) dispatchEvent(new Event(type));
  for (const { sheet } of editors.values()) sheet.announce("shelved");
  return say("bundle-read", { count: entries.length });
}

/** @returns {HTMLElement} */
function bundleTools() {
  const said = make("span", "");
  said.setAttribute("role", "status");
  const chooser = Object.assign(make("input", ""), { type: "file", accept: ".json,application/json", hidden: true });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) said.textContent = await importAnswers(file).catch(messageOf);
    chooser.value = "";
  });
  return make("p", "bundle", say("bundle"), button("", say("bundle-save"), exportAnswers), button("", say("bundle-load"), () => chooser.click()), chooser, said);
}
// The playground: one kernel, with a range and arguments that the reader sets. The simulator lists
// the kernel's parameters, and each gets a row, which keeps what was typed for that name.

const MAX_PLAYGROUND_LENGTH = 1 << 20;
const MAX_SHOWN_VALUES = 256;

/** @type {Record<string, any>} */
const ARRAY_OF = {
  char: Int8Array, uchar: Uint8Array, short: Int16Array, ushort: Uint16Array, int: Int32Array, uint: Uint32Array,
  long: BigInt64Array, ulong: BigUint64Array, float: Float32Array, double: Float64Array,
};

/** @typedef {{name: string, type: string, space: string, isConst: boolean}} Parameter */

/**
 * Chinese keyboards type full-width digits and commas.
 * @param {string} text
 * @returns {string[]}
 */
function wordsIn(text) {
  return text.normalize("NFKC").replace(/−/g, "-").replace(/\.{3,}/, " ... ").split(/[\s,、;×]+/).filter(Boolean);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {number} most
 * @returns {number[]}
 */
function sizesIn(text, name, most) {
  const sizes = wordsIn(text.replace(/x/gi, " ")).map(Number);
  const isSound = sizes.every((size) => Number.isInteger(size) && size > 0) && sizes.reduce((a, b) => a * b, 1) <= MAX_PLAYGROUND_LENGTH;
  if (!isSound || sizes.length < 1 || sizes.length > most) throw new Error(say(most > 1 ? "bad-sizes" : "bad-length", { name, limit: MAX_PLAYGROUND_LENGTH }));
  return sizes;
}

/**
 * A list repeats until the buffer is full. After "..." its last step goes on instead.
 * @param {Parameter} parameter
 * @param {string} text
 * @param {number} length
 * @returns {any} A typed array.
 */
function valuesFor({ name, type }, text, length) {
  const [, scalar, width = "1"] = type.match(/^(\w+?)(2|3|4|8|16)?\*?$/) ?? [];
  if (!Object.hasOwn(ARRAY_OF, scalar)) throw new Error(say("bad-type", { name, type }));
  const array = new ARRAY_OF[scalar](length * (width === "3" ? 4 : Number(width)));
  const isReal = scalar === "float" || scalar === "double";
  const words = wordsIn(text);
  const goesOn = words.at(-1) === "..." && words.pop();
  const isRandom = words.join().toLowerCase() === "random";
  const given = words.map((word) => Number(isReal ? word.replace(/(?<=[\d.])f$/, "") : word));
  if (!isRandom && (given.length === 0 || given.some(Number.isNaN))) throw new Error(say("bad-values", { name }));
  if (given.length > array.length) throw new Error(say("many-values", { name, length: array.length }));
  const last = given.length - 1;
  const step = last > 0 ? given[last] - given[last - 1] : 0;
  for (let i = 0, seed = 1; i < array.length; i++) {
    seed = (seed * 48271) % 0x7fffffff;
    const value = isRandom ? (isReal ? seed / 0x7fffffff : seed % 100) : goesOn && i > last ? given[last] + step * (i - last) : given[i % given.length];
    if (isReal || Number.isSafeInteger(value)) array[i] = scalar.endsWith("long") ? BigInt(value) : value;
    if (!isReal && Number(array[i]) !== value) throw new Error(say("unfit-value", { name, value, type: scalar }));
  }
  return array;
}

/**
 * @param {string} name
 * @param {any} before A typed array.
 * @param {Uint8Array} bytes What it holds now.
 * @returns {HTMLElement}
 */
function valuesTable(name, before, bytes) {
  const after = new before.constructor(bytes.buffer, 0, before.length);
  const cells = [...after.slice(0, MAX_SHOWN_VALUES)].map((value, i) => {
    const text = String(after instanceof Float32Array ? Number(value.toPrecision(7)) : value);
    return Object.assign(make("span", Object.is(value, before[i]) ? "" : "changed", text), { title: `${name}[${i}]` });
  });
  const more = after.length > cells.length ? [make("span", "more", say("more-values", { count: after.length - cells.length }))] : [];
  return make("div", "values", make("code", "", name), make("div", "", ...cells, ...more));
}

class Playground {
  /** @type {Record<string, string>} What has been typed: "kernel", "range", "group", "NAME.length" and "NAME.values". */
  settings = { range: "16", group: "8", ...clbookStore.list("settings:playground")[0]?.[1].settings };
  launch = make("div", "launch-sizes");
  rows = make("div", "arguments");

  /** @param {HTMLElement} figure */
  constructor(figure) {
    const original = (figure.querySelector("pre code")?.textContent ?? "").replace(/\n$/, "");
    const key = "edit:playground/kernel";
    const start = { original, stored: clbookStore.list(key)[0]?.[1].text ?? null, isFile: false };
    const sheet = new Sheet("playground/kernel", start, async (...texts) => storeText(key, ...texts, { sum: "" }));
    this.editor = new Editor(figure, sheet, { run: () => this.panel.start(), opened: () => {} });
    editors.set(0, this.editor);
    this.panel = new Panel(simulatorState(), {
      label: say("run"),
      editor: this.editor,
      editors: () => [this.editor],
      perform: (_, signal) => this.perform(signal),
    });
    this.editor.open();
    this.address = Object.assign(make("input", "address"), { hidden: true, readOnly: true, title: say("share") });
    this.panel.element.querySelector(".reset")?.after(button("share", say("share"), () => this.share()));
    this.panel.saveNote.before(this.address);
    this.panel.element.prepend(this.launch, this.rows);
    figure.append(this.panel.element);
    figure.addEventListener("clbook-launch", () => this.panel.start());
    addEventListener("storage", () => sheet.saving || sheet.follow(clbookStore.list(key)[0]?.[1].text ?? null));
    addEventListener("hashchange", () => this.takeLink());
    sheet.recover();
    this.showSettings([]);
    this.takeLink();
  }

  /** @returns {void} */
  share() {
    const address = new URL(`${document.documentElement.dataset.root}${lang}/tools/playground.html`, location.href);
    address.hash = String(new URLSearchParams({ ...this.settings, code: this.editor.sheet.text }));
    Object.assign(this.address, { hidden: false, value: address.href }).select();
    navigator.clipboard?.writeText(address.href).catch(() => {});
  }

  /**
   * Shows what a link carries, and runs nothing.
   * @returns {void}
   */
  takeLink() {
    const { code, ...settings } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (code === undefined) return;
    this.editor.replace(code.replace(/\r\n?/g, "\n"));
    this.settings = { range: "16", group: "8", ...settings };
    this.keepSettings();
    this.showSettings([]);
    this.panel.clear();
    this.panel.tell(say("from-link"));
    history.replaceState(null, "", location.pathname + location.search);
  }

  /** @returns {void} */
  keepSettings() {
    try {
      clbookStore.set("settings:playground", { settings: this.settings });
    } catch {
      this.panel.saveNote.textContent = say("no-storage");
    }
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {string} [otherwise] What it holds until something is typed.
   * @returns {HTMLElement}
   */
  field(key, label, otherwise = "") {
    const input = Object.assign(make("input", ""), { name: key, value: this.settings[key] ?? "", placeholder: otherwise, spellcheck: false });
    input.addEventListener("input", () => {
      this.settings[key] = input.value;
      this.keepSettings();
      this.panel.outdate();
    });
    input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && this.panel.start());
    return make("label", "", make("span", "", label), input);
  }

  /**
   * @param {string[]} kernels
   * @returns {void}
   */
  showSettings(kernels) {
    const choice = kernels.length > 1 ? [this.field("kernel", say("kernel"), kernels[0])] : [];
    this.launch.replaceChildren(...choice, this.field("range", say("range")), this.field("group", say("group")));
    this.rows.replaceChildren();
  }

  /**
   * Adds a parameter's row.
   * @param {Parameter} parameter
   * @param {number} items In the range.
   * @param {number} group
   * @returns {() => any} Makes its typed array.
   */
  addArgument(parameter, items, group) {
    const { name, type, space, isConst } = parameter;
    const length = String(space === "local" ? group : space === "global" ? items : 1);
    const values = space === "private" ? (/^u?(int|long)$/.test(type) ? String(items) : "1") : isConst ? "0, 1, ..." : "0";
    const fields = [
      ...(space === "private" ? [] : [this.field(`${name}.length`, say("length"), length)]),
      ...(space === "local" ? [] : [this.field(`${name}.values`, say("values"), values)]),
    ];
    this.rows.append(make("div", "", make("code", "", `${type} `, make("b", "", name)), ...fields));
    const typed = (/** @type {string} */ what) => this.settings[`${name}.${what}`]?.trim();
    return () => valuesFor(parameter, (space !== "local" && typed("values")) || values, sizesIn((space !== "private" && typed("length")) || length, name, 1)[0]);
  }

  /**
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<Happening>}
   */
  async *perform(signal) {
    const { text } = this.editor.sheet;
    const files = { "<source>": { text, origins: text.split("\n").map((_, row) => ({ file: "#code.0", line: row + 1 })) } };
    const order = { texts: { "playground.cl": `${text}\n` } };
    /** @type {{name: string, parameters: Parameter[]}[]} */
    let kernels = [];
    for await (const event of inWorker({ ...order, job: "describe" }, signal)) {
      if (event.type === "kernels") kernels = event.kernels;
      else if (event.type === "verdict") return yield event;
      else if (event.type === "step") yield locatePlaces(event, files);
    }
    const wanted = (kernels.length > 1 && this.settings.kernel?.trim()) || kernels[0]?.name;
    const kernel = kernels.find(({ name }) => name === wanted);
    const focused = document.activeElement?.getAttribute("name");
    this.showSettings(kernels.map(({ name }) => name));
    if (!kernel) throw new Error(say("no-kernel"));
    const [range, group] = ["range", "group"].map((key) => sizesIn(this.settings[key], say(key), 3));
    if (range.length !== group.length || range.some((size, d) => size % group[d])) throw new Error(say("uneven"));
    const [items, members] = [range, group].map((sizes) => sizes.reduce((a, b) => a * b));
    const makers = kernel.parameters.map((parameter) => this.addArgument(parameter, items, members));
    this.rows.append(make("p", "provenance", say("values-hint")));
    [...this.panel.element.querySelectorAll("input")].find(({ name }) => name === focused)?.focus();
    const arrays = makers.map((makeArray) => makeArray());
    const words = [kernel.name, ...range.flatMap((size, d) => [String(size), String(group[d])])];
    for await (const event of inWorker({ ...order, job: "launch", argv: words, arrays }, signal)) {
      if (event.type === "buffers") {
        const buffers = kernel.parameters.flatMap(({ name, space }, i) => (space === "global" ? [valuesTable(name, arrays[i], event.buffers[i])] : []));
        this.panel.area.append(...buffers);
      } else yield locatePlaces(event, files);
    }
  }
}
// Chooses the back end, and makes the page editable. scripts/launch.js calls this once.

/**
 * Without the token the page stays as it is on disk, and says why.
 * @param {number} tick
 * @returns {Promise<void>}
 */
async function startServed(tick) {
  keepToken();
  const state = await serverBackend.load().catch(() => null);
  if (state) {
    new ChapterPage(serverBackend, state, ".run");
    for (const problem of state.problems) document.querySelector(".title")?.append(make("p", "notice", problem));
    document.documentElement.classList.add("served");
  }
  keepPlace();
  followBuilds(tick, state !== null);
}

/** @returns {Promise<void>} */
async function startPublished() {
  const playground = /** @type {HTMLElement | null} */ (document.querySelector(".playground .listing"));
  if (playground) new Playground(playground);
  else {
    await clbookLoad(`play/lessons/${slug}.js`);
    const backend = new BrowserBackend(Reflect.get(window, "clbookLesson"));
    const page = new ChapterPage(backend, await backend.load(), ".run.playable");
    for (const { panel } of page.exercises.values()) panel.element.append(bundleTools());
  }
  for (const launcher of document.querySelectorAll(".launch")) launcher.remove();
  document.documentElement.classList.add("playing");
}

Reflect.set(window, "clbookStart", async () => {
  const tick = document.querySelector('meta[name="clbook-tick"]')?.getAttribute("content");
  await (tick ? startServed(Number(tick)) : startPublished());
  if (!tick) addEventListener("pagehide", () => editors.forEach(({ sheet }) => sheet.leave()));
  addEventListener("beforeunload", (event) => {
    if ([...editors.values()].some(({ sheet }) => !sheet.isSaved || sheet.unstored.size > 0)) event.preventDefault();
  });
});
})();
