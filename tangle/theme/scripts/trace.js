// The player of traces, whose form docs/traces.md gives. A step is what one work-group does between
// two barriers. It is drawn from top to bottom: memory before, the work-items, memory after.
(() => {
  "use strict";

  /** @typedef {number | string | undefined} Value */
  /** @typedef {{name: string, space: string, length: number, width?: number, cells?: Value[]}} Buffer */
  /** @typedef {[number, number, number, number, number, Value]} StoredAccess */
  /** @typedef {[number[], number | null, StoredAccess[]]} StoredStep */
  /** @typedef {{kernel: string, local: number[], source: number, buffers: Buffer[], steps: StoredStep[]}} Launch */
  /** @typedef {{item: number, line: number, writes: number, buffer: number, cell: number, value: Value}} Access */
  /**
   * `memory` is every buffer's cells before the step, and then after it.
   * @typedef {{launch: Launch, group: number[], barrier: number | null, accesses: Access[], memory: Value[][][]}} Step
   */

  // With more than this, or in two dimensions, only the followed work-item's wires are drawn.
  const MOST_WIRES = 32;
  const DEFAULT_WIDTH = 16;

  /**
   * Plays the writes forward. Each work-group starts with empty local memory.
   * @param {Launch} launch
   * @returns {Step[]}
   */
  function replay(launch) {
    let before = launch.buffers.map((buffer) => buffer.cells ?? []);
    return launch.steps.map(([group, barrier, stored]) => {
      const accesses = stored.map(([item, line, writes, buffer, cell, value]) => {
        return { item, line, writes, buffer, cell, value };
      });
      const after = before.map((cells) => [...cells]);
      for (const { writes, buffer, cell, value } of accesses) if (writes) after[buffer][cell] = value;
      const memory = [before, after];
      before = after.map((cells, i) => (barrier === null && launch.buffers[i].space === "local" ? [] : cells));
      return { launch, group, barrier, accesses, memory };
    });
  }

  /**
   * A value in the five characters that a cell has room for.
   * @param {Value} value
   * @returns {string}
   */
  function brief(value) {
    const number = Number(value);
    if (!Number.isFinite(number)) return String(value ?? "");
    if (Math.abs(number) >= 1e4) return number.toExponential(0).replace("+", "");
    if (Number.isInteger(number)) return String(number);
    return number.toFixed(Math.abs(number) < 10 ? 2 : Math.abs(number) < 100 ? 1 : 0);
  }

  /**
   * @param {number[]} id
   * @returns {string}
   */
  function idText(id) {
    return id.length > 1 ? `(${id.join(", ")})` : String(id[0]);
  }

  /**
   * @param {Launch} launch
   * @param {number} item
   * @returns {number[]}
   */
  function localId({ local }, item) {
    const [width, height = 1] = local;
    const row = Math.floor(item / width);
    return [item % width, row % height, Math.floor(row / height)].slice(0, local.length);
  }

  /**
   * @param {Buffer} buffer
   * @param {number} cell
   * @returns {string}
   */
  function cellName({ name, space, width }, cell) {
    if (!width || space === "global") return `${name}[${cell}]`;
    return `${name}[${Math.floor(cell / width)}][${cell % width}]`;
  }

  /**
   * @param {string} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   * @returns {HTMLElement}
   */
  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  class Player {
    /** @param {HTMLElement} figure */
    constructor(figure) {
      this.figure = figure;
      /** @type {Launch[]} */
      this.launches = JSON.parse(figure.dataset.launches ?? "");
      this.steps = this.launches.flatMap(replay);
      this.step = this.steps[0];
      this.slider = /** @type {HTMLInputElement} */ (this.find("input"));
      this.slider.max = String(this.steps.length);
      /** @type {HTMLElement[]} */
      this.items = [];
      /** @type {HTMLElement[][][]} For reads and then writes, each buffer's cells. */
      this.cells = [];
      /** @type {number | null} */
      this.followed = null;
      this.build();
      if (this.step.launch.local.length > 1) this.followed = Math.min(1, this.items.length - 1);

      this.slider.addEventListener("input", () => this.move(0));
      this.find(".trace-back").addEventListener("click", () => this.move(-1));
      this.find(".trace-next").addEventListener("click", () => this.move(1));
      // This also fires when a switch of device reveals the player.
      new ResizeObserver(() => this.draw()).observe(this.find(".trace-stage"));
      this.move(0);
    }

    /**
     * @param {string} selector
     * @returns {HTMLElement}
     */
    find(selector) {
      return /** @type {HTMLElement} */ (this.figure.querySelector(selector));
    }

    /**
     * @param {string} key
     * @param {unknown[]} values
     * @returns {string}
     */
    say(key, ...values) {
      const pattern = this.find(".trace-player").dataset[key] ?? "";
      return pattern.replace(/\{(\d)\}/g, (_, n) => String(values[n]));
    }

    /**
     * @param {number} by
     * @returns {void}
     */
    move(by) {
      this.slider.valueAsNumber += by;
      const number = this.slider.valueAsNumber;
      const previous = this.step.launch;
      this.step = this.steps[number - 1];
      const { launch, group, barrier } = this.step;
      if (launch !== previous) this.build();
      const count = this.launches.length;
      const place = [
        ...(count > 1 ? [this.say("launch", this.launches.indexOf(launch) + 1, count)] : []),
        this.say("group", idText(group)),
        barrier === null ? this.say("end") : this.say("barrier", barrier),
      ];
      const title = element("b", "", this.say("step", number, this.steps.length));
      this.find(".trace-status").replaceChildren(title, ` · ${place.join(" · ")}`);
      this.find(".trace-back").ariaDisabled = String(number === 1);
      this.find(".trace-next").ariaDisabled = String(number === this.steps.length);
      this.draw();
    }

    /**
     * Lays out the current launch, so that nothing moves between its steps.
     * @returns {void}
     */
    build() {
      const { launch } = this.step;
      const count = launch.local.reduce((a, b) => a * b);
      if (this.followed !== null && this.followed >= count) this.followed = null;
      this.items = Array.from({ length: count }, (_, item) => {
        const button = element("button", "", localId(launch, item).join(","));
        Object.assign(button, { type: "button", tabIndex: item === (this.followed ?? 0) ? 0 : -1 });
        button.addEventListener("click", () => this.followNext([item]));
        return button;
      });
      this.figure.classList.toggle("flat", launch.local.length === 1);
      const picker = this.find(".picker");
      picker.style.setProperty("--columns", String(Math.min(launch.local[0], DEFAULT_WIDTH)));
      picker.replaceChildren(...this.items);
      this.cells = [this.buildBand(".trace-before", 0), this.buildBand(".trace-after", 1)];
      this.figure.querySelectorAll("pre").forEach((pre, i) => pre.classList.toggle("other", i !== launch.source));
    }

    /**
     * Shows the buffers that the launch ever reads, or writes, with local ones nearest the work-items.
     * @param {string} selector
     * @param {number} writes
     * @returns {HTMLElement[][]}
     */
    buildBand(selector, writes) {
      const { launch } = this.step;
      const all = this.steps.filter((step) => step.launch === launch).flatMap((step) => step.accesses);
      const band = this.find(`${selector} > div`);
      const [global, local] = [element("div", "trace-space"), element("div", "trace-space")];
      band.replaceChildren(...(writes ? [local, global] : [global, local]));
      return launch.buffers.map((buffer, index) => {
        if (!all.some((a) => a.buffer === index && a.writes === writes)) return [];
        const cells = Array.from({ length: buffer.length }, (_, cell) => {
          const box = element("span", "");
          box.addEventListener("click", () => {
            const users = this.step.accesses.filter((a) => a.buffer === index && a.cell === cell);
            this.followNext([...new Set(users.filter((a) => a.writes === writes).map((a) => a.item))]);
          });
          return box;
        });
        const grid = element("div", "trace-cells", ...cells);
        const name = element("p", "", element("code", "", buffer.name), ` ${this.say(buffer.space)}`);
        const whole = element("div", "trace-buffer", name, grid);
        whole.style.setProperty("--columns", String(buffer.width ?? Math.min(buffer.length, DEFAULT_WIDTH)));
        (buffer.space === "local" ? local : global).append(whole);
        return cells;
      });
    }

    /**
     * Follows each of these work-items in turn, and then none.
     * @param {number[]} items
     * @returns {void}
     */
    followNext(items) {
      this.followed = items[items.findIndex((item) => item === this.followed) + 1] ?? null;
      this.draw();
    }

    /** @returns {void} */
    draw() {
      const { accesses, launch, memory } = this.step;
      const own = accesses.filter((access) => access.item === this.followed);
      this.cells.forEach((band, writes) => {
        band.forEach((cells, buffer) => {
          cells.forEach((box, cell) => {
            const value = memory[writes][buffer][cell];
            const title = cellName(launch.buffers[buffer], cell) + (value === undefined ? "" : ` = ${value}`);
            Object.assign(box, { className: "", textContent: brief(value), title });
            box.style.setProperty("--characters", String(brief(value).length || 1));
          });
        });
      });
      for (const access of accesses) this.cellOf(access).classList.add("touched");
      for (const access of own) this.cellOf(access).classList.add("followed");
      this.items.forEach((button, item) => {
        button.ariaPressed = String(item === this.followed);
        button.classList.toggle("idle", !accesses.some((access) => access.item === item));
      });
      this.drawDetail(own);
      this.drawSource(this.followed === null ? accesses : own);
      this.drawWires(launch.local.length === 1 && accesses.length <= MOST_WIRES ? accesses : own);
    }

    /**
     * @param {Access} access
     * @returns {HTMLElement}
     */
    cellOf({ writes, buffer, cell }) {
      return this.cells[writes][buffer][cell];
    }

    /**
     * @param {Access[]} own
     * @returns {void}
     */
    drawDetail(own) {
      const { accesses, launch } = this.step;
      const busy = new Set(accesses.map((access) => access.item)).size;
      const local = accesses.filter((access) => launch.buffers[access.buffer].space === "local").length;
      const counts = element("p", "", this.say("counts", busy, this.items.length, accesses.length - local, local));
      const story = element("p", "trace-story");
      if (this.followed === null) story.append(this.say("hint"));
      else story.append(element("b", "", this.say("item", idText(localId(launch, this.followed)))), " ");
      if (this.followed !== null && own.length === 0) story.append(this.say("idle"));
      for (const { writes, buffer, cell, value, line } of own) {
        const text = `${cellName(launch.buffers[buffer], cell)} ${writes ? "←" : "="} ${Number.isInteger(value) ? value : brief(value)}`;
        const chip = element("span", writes ? "write" : "read", `${this.say(writes ? "writes" : "reads")} `, element("code", "", text));
        chip.title = this.say("line", line);
        story.append(chip, " ");
      }
      this.find(".trace-detail").replaceChildren(counts, story);
    }

    /**
     * Lights the lines of these accesses and of the barrier, and scrolls the listing to them.
     * @param {Access[]} accesses
     * @returns {void}
     */
    drawSource(accesses) {
      const pre = this.find("pre:not(.other)");
      const lines = [.../** @type {NodeListOf<HTMLElement>} */ (pre.querySelectorAll("[data-line]"))];
      for (const line of lines) {
        const number = Number(line.dataset.line);
        line.classList.toggle("lit", accesses.some((access) => access.line === number));
        line.classList.toggle("barrier", number === this.step.barrier);
      }
      const lit = lines.filter((line) => line.matches(".lit, .barrier"));
      if (lit.length === 0) return;
      const [top, last] = [lit[0].offsetTop, lit[lit.length - 1]];
      const spare = pre.clientHeight - (last.offsetTop + last.offsetHeight - top);
      pre.scrollTop = top - Math.max(0, spare / 2);
    }

    /**
     * @param {Access[]} accesses
     * @returns {void}
     */
    drawWires(accesses) {
      const svg = this.find(".trace-wires");
      const frame = svg.getBoundingClientRect();
      const wires = accesses.map((access) => {
        const ends = [this.cellOf(access), this.items[access.item]];
        const [from, to] = (access.writes ? ends.reverse() : ends).map((end) => end.getBoundingClientRect());
        const [x1, x2] = [from, to].map((box) => box.left + box.width / 2 - frame.left);
        const [y1, y2] = [from.bottom - frame.top, to.top - frame.top];
        const bend = (y2 - y1) / 3;
        const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
        path.setAttribute("d", `M${x1} ${y1}C${x1} ${y1 + bend} ${x2} ${y2 - bend} ${x2} ${y2}`);
        path.classList.add(access.writes ? "write" : "read");
        if (this.followed !== null) path.classList.add(access.item === this.followed ? "followed" : "faint");
        return path;
      });
      svg.replaceChildren(...wires);
    }
  }

  // The editors add the trace of a reader's own kernel.
  document.addEventListener("clbook-trace", (event) => new Player(/** @type {HTMLElement} */ (event.target)));
  document.addEventListener("DOMContentLoaded", () => {
    for (const figure of document.querySelectorAll(".trace")) new Player(/** @type {HTMLElement} */ (figure));
  });
})();
