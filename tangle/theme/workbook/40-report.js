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
