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
