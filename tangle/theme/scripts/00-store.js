// What this browser keeps for this book. Books that share a host are told apart by their titles.
// Each record has a key of its own, so that two tabs never write over each other's.
/* exported clbookStore */
const clbookStore = {
  FORMAT: 1,
  prefix: `clbook:${document.documentElement.dataset.book}:`,

  /**
   * A record that is damaged or in a newer format throws, so that nothing is written over it.
   * @param {string} key
   * @returns {Record<string, any> | null}
   */
  get(key) {
    const text = localStorage.getItem(this.prefix + key);
    const record = JSON.parse(text ?? "null");
    if (text !== null && record?.format !== this.FORMAT) throw new RangeError(`${key}: format ${record?.format}`);
    return record;
  },

  /**
   * Throws if the browser will not store it.
   * @param {string} key
   * @param {Record<string, unknown> | null} record Null removes it.
   * @returns {void}
   */
  set(key, record) {
    if (record) localStorage.setItem(this.prefix + key, JSON.stringify({ format: this.FORMAT, ...record }));
    else localStorage.removeItem(this.prefix + key);
  },

  /**
   * @param {string} start
   * @returns {[string, Record<string, any>][]} The records that can be read, whose keys begin so.
   */
  list(start) {
    /** @type {[string, Record<string, any>][]} */
    const found = [];
    try {
      for (const whole of Object.keys(localStorage).sort()) {
        const key = whole.slice(this.prefix.length);
        if (whole.startsWith(this.prefix + start) && localStorage.getItem(whole)?.startsWith(`{"format":${this.FORMAT},`)) {
          found.push([key, this.get(key) ?? {}]);
        }
      }
    } catch {
      // A browser that refuses storage has nothing stored.
    }
    return found;
  },
};
