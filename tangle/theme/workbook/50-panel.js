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
