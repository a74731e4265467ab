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
