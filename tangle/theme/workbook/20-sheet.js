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
