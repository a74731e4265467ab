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
