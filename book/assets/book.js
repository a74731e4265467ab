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
// Loads the scripts that edit and run, once they are wanted: under make serve, when the reader
// presses one of these buttons, or when this page has text of theirs to show.
/* global clbookStore */
/* exported clbookLoad */

/**
 * @param {string} path From the edition's folder.
 * @returns {Promise<void>}
 */
function clbookLoad(path) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: document.documentElement.dataset.root + path });
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`${document.body.dataset.unloaded} ${path}`));
    document.head.append(script);
  });
}

document.addEventListener("DOMContentLoaded", () => {
  const { slug, lang } = document.documentElement.dataset;
  const words = document.body.dataset;
  /** @type {Promise<void> | null} */
  let started = null;
  const start = async () => {
    await Promise.all([clbookLoad(`assets/words-${lang}.js`), clbookLoad("assets/workbook.js")]);
    await Reflect.get(window, "clbookStart")();
  };

  for (const place of document.querySelectorAll(".playable")) {
    const isAnswer = place.matches(".exercise:not([data-graded='']) > .listing:not(:has(figcaption .name))");
    const runs = place.matches(".run, .playground > *");
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.className = `launch ${runs || isAnswer ? "invite" : "edit"}`;
    button.textContent = (runs ? words.run : isAnswer ? words.answer : words.edit) ?? "";
    button.addEventListener("click", async () => {
      try {
        await (started ??= start());
        place.dispatchEvent(new Event("clbook-launch"));
      } catch (error) {
        started = null;
        button.after(Object.assign(document.createElement("p"), { className: "notice", textContent: /** @type {Error} */ (error).message }));
      }
    });
    place.append(button);
  }

  const own = document.querySelector(".playground") ? "playground/" : `${slug}/`;
  const hasWork = ["answer", "edit", "earlier", "draft"].some((kind) => clbookStore.list(`${kind}:${own}`).length > 0);
  const isWanted = document.querySelector(".page-alone .playground") || (hasWork && document.querySelector(".playable"));
  if (isWanted || document.querySelector('meta[name="clbook-tick"]')) started = start();
});
// The NDRange explorer: sliders set the sizes, and a table shows what one work-item is told.
(() => {
  "use strict";

  /**
   * @param {HTMLElement} figure
   * @returns {void}
   */
  function setUp(figure) {
    const sliders = [...figure.querySelectorAll("input")];
    const grid = /** @type {HTMLElement} */ (figure.querySelector(".picker"));
    const status = /** @type {HTMLElement} */ (figure.querySelector(".ndrange-status"));
    /** @type {(key: string, ...values: unknown[]) => string} */
    const say = (key, ...values) =>
      (figure.dataset[key] ?? "").replace(/\{(\d)\}/g, (_, n) => String(values[n]));
    /** @type {(name: string) => number[]} */
    const size = (name) => sliders.filter((s) => s.name === name).map((s) => s.valueAsNumber);
    /** @type {() => number[]} */
    const groups = () => size("global").map((n, d) => Math.ceil(n / size("local")[d]));
    let marked = [9, 3];

    /** @returns {void} */
    function showMarked() {
      for (const button of grid.querySelectorAll("button")) {
        const isMarked = button.value === String(marked);
        button.ariaPressed = String(isMarked);
        button.tabIndex = isMarked ? 0 : -1;
      }
      const local = size("local");
      const group = marked.map((id, d) => Math.floor(id / local[d]));
      const inGroup = marked.map((id, d) => id % local[d]);
      const sums = marked.map((id, d) => `${group[d]}×${local[d]} + ${inGroup[d]} = ${id}`);
      const answers = [groups(), group, local, inGroup, sums].flat();
      figure.querySelectorAll("td").forEach((cell, i) => (cell.textContent = String(answers[i])));
    }

    /**
     * @param {number[]} id
     * @returns {HTMLButtonElement}
     */
    function newItem(id) {
      const [local, global] = [size("local"), size("global")];
      const [x, y] = id.map((n, d) => n % local[d]);
      const button = document.createElement("button");
      Object.assign(button, { type: "button", value: String(id), textContent: `${x},${y}` });
      button.ariaLabel = say("item", id, `${x},${y}`);
      const parity = (Math.floor(id[0] / local[0]) + Math.floor(id[1] / local[1])) % 2;
      button.classList.toggle("odd", parity === 1);
      button.classList.toggle("extra", id[0] >= global[0] || id[1] >= global[1]);
      button.addEventListener("click", () => {
        marked = id;
        showMarked();
      });
      return button;
    }

    /** @returns {void} */
    function draw() {
      for (const slider of sliders) slider.parentElement?.querySelector("b")?.replaceChildren(slider.value);
      const [local, [across, down]] = [size("local"), groups()];
      const [width, height] = [across * local[0], down * local[1]];
      marked = [Math.min(marked[0], width - 1), Math.min(marked[1], height - 1)];
      grid.style.setProperty("--columns", String(width));
      const ids = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
      grid.replaceChildren(...ids.map(newItem));
      const fits = String([width, height]) === String(size("global"));
      status.classList.toggle("refused", !fits);
      status.textContent = fits
        ? say("fits", width * height, across * down, local[0] * local[1])
        : say("uneven", `${width} × ${height}`);
      showMarked();
    }

    figure.addEventListener("input", draw);
    draw();
  }

  document.addEventListener("DOMContentLoaded", () => {
    for (const figure of document.querySelectorAll(".ndrange")) setUp(/** @type {HTMLElement} */ (figure));
  });
})();
// The page's switches and conveniences. A page reads well without any of them.
// This is a classic script because a page opened from disk may not load modules.
(() => {
  "use strict";
  const root = document.documentElement;
  // So many pixels from the top of the window.
  const READING_LINE = 120;

  /**
   * Reads a setting, after storing `value` if one is given. A browser may refuse storage.
   * @param {string} key
   * @param {string} [value]
   * @returns {string | null}
   */
  function setting(key, value) {
    try {
      if (value !== undefined) localStorage.setItem(`clbook.${key}`, value);
      return localStorage.getItem(`clbook.${key}`);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement[]}
   */
  function all(selector) {
    return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
  }

  /**
   * The last of `elements` that has reached the top of the window.
   * @param {HTMLElement[]} elements
   * @returns {HTMLElement | undefined}
   */
  function lastReached(elements) {
    return elements.filter((e) => e.offsetParent && e.getBoundingClientRect().top < READING_LINE).pop();
  }

  /** @returns {void} */
  function setUpTheme() {
    all(".theme")[0].addEventListener("click", () => {
      root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
      setting("theme", root.dataset.theme);
    });
  }

  /** @returns {void} */
  function setUpDevices() {
    const select = /** @type {HTMLSelectElement | undefined} */ (all(".devices select")[0]);
    if (!select) return;
    const key = `device.${root.dataset.edition}`;
    const show = () => {
      const view = String(select.selectedIndex);
      for (const element of all("[data-views]")) {
        element.hidden = !element.dataset.views?.split(" ").includes(view);
      }
    };
    const restore = () => {
      const saved = [...select.options].findIndex((option) => option.value === setting(key));
      select.selectedIndex = saved < 0 ? select.selectedIndex : saved;
      show();
    };
    restore();
    // Back shows a page as it was left, and the browser fills in the menu by itself.
    addEventListener("pageshow", restore);
    select.addEventListener("change", () => {
      setting(key, select.value);
      show();
    });
  }

  /**
   * Points the language links at the place being read. Listings have the same id in every language,
   * and a heading names its twins. ?at= says how far it is from there to the next such place.
   * @returns {void}
   */
  function setUpLanguage() {
    const places = () => all(".text :is([data-twins], [id^='code.'], .exercise, h2[id], figure[id]), .neighbours").filter((e) => !e.closest("details:not([open])"));
    /** @type {(place: HTMLElement) => number[]} */
    const stretchOf = (place) => {
      const top = place.getBoundingClientRect().top;
      const next = places().find((other) => other.getBoundingClientRect().top > top);
      return [top, (next?.getBoundingClientRect().top ?? top + innerHeight) - top];
    };
    /** @type {(event: Event) => void} */
    const aim = ({ currentTarget }) => {
      const link = /** @type {HTMLAnchorElement} */ (currentTarget);
      const place = lastReached(places().filter(({ id }) => id));
      const [top, height] = place ? stretchOf(place) : [];
      const twins = place?.dataset.twins?.split(" ").map((twin) => twin.split(":"));
      link.hash = (twins ? Object.fromEntries(twins)[link.dataset.code ?? ""] : place?.id) ?? "";
      link.search = place ? `at=${((READING_LINE - top) / height).toFixed(3)}` : "";
    };
    addEventListener("load", () => {
      const at = Number(new URLSearchParams(location.search).get("at"));
      const [place] = all(":target");
      if (!at || !place) return;
      history.replaceState(null, "", location.pathname + location.hash);
      setTimeout(() => {
        const [top, height] = stretchOf(place);
        scrollBy(0, top + at * height - READING_LINE);
      });
    });
    for (const link of all(".language")) {
      for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, aim);
    }
  }

  /** @returns {void} */
  function setUpOutline() {
    const details = /** @type {HTMLDetailsElement | undefined} */ (all(".outline details")[0]);
    if (!details) return;
    const wide = matchMedia("(min-width: 62rem)");
    details.open = wide.matches;
    wide.addEventListener("change", () => (details.open = wide.matches));
    const headings = all(".text > :is(h2, h3)");
    const mark = () => {
      const current = `#${lastReached(headings)?.id}`;
      for (const link of all(".outline li a")) {
        link.ariaCurrent = link.getAttribute("href") === current ? "location" : null;
      }
    };
    addEventListener("scroll", mark, { passive: true });
    mark();
  }

  /** @returns {void} */
  function setUpMenu() {
    const menu = /** @type {HTMLDetailsElement} */ (all(".menu")[0]);
    const here = menu.querySelector(`[data-slug="${root.dataset.slug}"] a`);
    here?.setAttribute("aria-current", "page");
    for (const fold of all(".bar > details")) {
      document.addEventListener("click", (event) => {
        if (!event.composedPath().includes(fold)) fold.removeAttribute("open");
      });
      fold.addEventListener("keydown", (event) => {
        if (event.key !== "Escape") return;
        fold.removeAttribute("open");
        fold.querySelector("summary")?.focus();
      });
    }
  }

  /** @returns {void} */
  function addCopyButtons() {
    if (!navigator.clipboard) return;
    const { copy = "", copied = "" } = document.body.dataset;
    for (const listing of all(".listing")) {
      const button = document.createElement("button");
      Object.assign(button, { className: "copy", type: "button", textContent: copy });
      button.addEventListener("click", async () => {
        await navigator.clipboard.writeText(listing.querySelector("code")?.textContent ?? "");
        button.textContent = copied;
        setTimeout(() => (button.textContent = copy), 1500);
      });
      listing.append(button);
    }
  }

  /** @returns {void} */
  function addDownloadLinks() {
    for (const listing of all("[data-file]")) {
      const link = Object.assign(document.createElement("a"), { className: "download", textContent: document.body.dataset.download });
      link.download = listing.dataset.file ?? "";
      link.href = URL.createObjectURL(new Blob([listing.querySelector("code")?.textContent ?? ""]));
      listing.append(link);
    }
  }

  /**
   * Opens the folds around a link's target, and all of them for printing.
   * @returns {void}
   */
  function setUpFolds() {
    const reveal = () => {
      const target = document.querySelector(":target");
      const closed = all(".text details:not([open])").filter((fold) => fold.contains(target));
      for (const fold of closed) fold.toggleAttribute("open", true);
      if (closed.length > 0) target?.scrollIntoView();
    };
    addEventListener("hashchange", reveal);
    addEventListener("load", reveal);
    addEventListener("beforeprint", () => {
      const closed = all(".text details:not([open], .checker)");
      for (const fold of closed) fold.toggleAttribute("open", true);
      const restore = () => closed.forEach((fold) => fold.toggleAttribute("open", false));
      addEventListener("afterprint", restore, { once: true });
    });
  }

  /**
   * Shows the link to the reader's own edition if it exists. A page on disk cannot fetch, but an
   * object element tells whether its file loaded.
   * @returns {void}
   */
  function findOwnEdition() {
    const link = all(".own-edition")[0];
    if (!link || location.protocol !== "file:") return;
    const probe = document.createElement("object");
    Object.assign(probe, { type: "text/html", data: link.getAttribute("href"), width: 0, height: 0 });
    probe.ariaHidden = "true";
    probe.addEventListener("error", () => probe.remove());
    probe.addEventListener("load", () => {
      link.hidden = false;
      probe.remove();
    });
    document.body.append(probe);
  }

  root.classList.add("has-script");
  const theme = setting("theme");
  if (theme) root.dataset.theme = theme;
  document.addEventListener("DOMContentLoaded", () => {
    setUpTheme();
    setUpDevices();
    setUpLanguage();
    setUpOutline();
    setUpMenu();
    addCopyButtons();
    addDownloadLinks();
    setUpFolds();
    findOwnEdition();
  });
})();
// A .picker is a grid of buttons, `--columns` wide. It is one stop for the Tab key, and the arrow
// keys press a neighbour.
(() => {
  "use strict";

  /**
   * @param {Event} event
   * @returns {HTMLElement | null | undefined} The picker whose button the event is on.
   */
  function pickerOf(event) {
    const button = event.target instanceof Element ? event.target.closest(".picker > button") : null;
    return button?.parentElement;
  }

  document.addEventListener("keydown", (event) => {
    const picker = pickerOf(event);
    if (!picker || event.altKey || event.ctrlKey || event.metaKey) return;
    const buttons = [...picker.querySelectorAll("button")];
    const columns = Number(picker.style.getPropertyValue("--columns"));
    const at = buttons.findIndex((button) => button === event.target);
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowLeft: at % columns > 0 ? at - 1 : at,
      ArrowRight: (at + 1) % columns > 0 ? at + 1 : at,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: buttons.length - 1,
    };
    const to = targets[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to === at || !buttons[to]) return;
    buttons[to].focus();
    if (buttons[to].ariaPressed !== "true") buttons[to].click();
  });

  document.addEventListener("focusin", (event) => {
    for (const button of pickerOf(event)?.querySelectorAll("button") ?? []) {
      button.tabIndex = button === event.target ? 0 : -1;
    }
  });
})();
// Shows in the contents how many of each chapter's exercises have passed. The counts come in an
// event: from the server's scripts, from a file that clbook leaves in the reader's edition, or in
// the published one from what the browser has stored.
/* global clbookStore */
(() => {
  "use strict";
  const { root, edition } = document.documentElement.dataset;

  addEventListener("clbook-progress", (event) => {
    const counts = /** @type {CustomEvent<Record<string, number[]>>} */ (event).detail;
    for (const [slug, [passed, all]] of Object.entries(counts)) {
      for (const link of document.querySelectorAll(`.part [data-slug="${CSS.escape(slug)}"] a`)) {
        const badge = document.createElement("span");
        badge.className = `progress ${passed === all ? "complete" : passed ? "begun" : ""}`;
        badge.textContent = `${passed === all ? "✓ " : ""}${passed}/${all}`;
        badge.title = document.body.dataset.progress ?? "";
        link.querySelector(".progress")?.remove();
        link.append(badge);
      }
    }
  });

  /** @returns {void} */
  function countStored() {
    const [answers, grades] = ["answer:", "grade:"].map((kind) => new Map(clbookStore.list(kind)));
    if (edition === "live" || answers.size === 0) return;
    /** @type {Record<string, Record<string, string>>} */
    const exercises = Reflect.get(window, "clbookExercises");
    const counts = Object.entries(exercises).map(([slug, sums]) => {
      const passed = Object.entries(sums).filter(([name, sum]) => {
        const grade = grades.get(`grade:${slug}/${name}`);
        return grade?.checker === sum && grade.text === answers.get(`answer:${slug}/${name}`)?.text;
      });
      return /** @type {const} */ ([slug, [passed.length, Object.keys(sums).length]]);
    });
    dispatchEvent(new CustomEvent("clbook-progress", { detail: Object.fromEntries(counts.filter(([, [, all]]) => all > 0)) }));
  }

  for (const type of ["pageshow", "storage", "clbook-graded"]) addEventListener(type, countStored);
  document.addEventListener("DOMContentLoaded", () => {
    if (edition !== "live" || location.protocol !== "file:") return;
    document.head.append(Object.assign(document.createElement("script"), { src: `${root}progress.js` }));
  });
})();
// Search. The index of this page's language is loaded when the dialog first opens.
(() => {
  "use strict";
  const MAX_HITS = 40;
  const { root = "", lang } = document.documentElement.dataset;

  /** @typedef {[href: string, chapter: string, heading: string, text: string, names: string, terms: string]} Section */

  /**
   * What to look for, as patterns that ignore case. "work group" finds "work-group", "coalescing"
   * finds "coalesced", and "error -5" finds that code and no other.
   * @param {string} query
   * @returns {RegExp[]}
   */
  function patternsFor(query) {
    const plain = query.normalize("NFKC").replace(/\(\)/g, "").replaceAll("−", "-");
    const code = plain.match(/^\s*(?:(?:error|status|code|错误|状态|码)\s*)*-(\d+)\s*$/i)?.[1];
    if (code) return [new RegExp(`(?<![\\w.])[-−]${code}(?!\\d|\\.\\d)`, "g")];
    return plain.split(/[\s-]+/).filter(Boolean).map((word) => {
      const stem = /^[a-z]{7,}$/.test(word) ? word.replace(/(ing|ed|es|s)$/, "") : word;
      return new RegExp(stem.replace(/[^\w\u0080-\uffff]/g, "\\$&") + (stem === word ? "" : "[a-z]*"), "gi");
    });
  }

  /**
   * @param {RegExp[]} patterns
   * @returns {string} The source of a pattern for all of them in a row.
   */
  function phraseOf(patterns) {
    return patterns.map(({ source }) => source).join("[\\s-]*");
  }

  /**
   * 0 unless the section holds every term. Headings count for most.
   * @param {Section} section
   * @param {RegExp[]} patterns
   * @returns {number}
   */
  function score([, chapter, heading, text, names], patterns) {
    let total = 0;
    for (const pattern of patterns) {
      const points = Math.min(8, `${text}${names}`.match(pattern)?.length ?? 0) + (heading.match(pattern) ? 12 : 0);
      if (points === 0) return 0;
      total += points + (chapter.match(pattern) ? 4 : 0);
    }
    return total;
  }

  /**
   * The section that teaches something: the chapter of that name, or one that defines the term, lists
   * the code, or defines a term that begins so. Of several, it is the one that says most.
   * @param {{section: Section, points: number}[]} hits In the book's order.
   * @param {string} phrase
   * @returns {{points: number} | undefined}
   */
  function findLesson(hits, phrase) {
    /** @type {(field: number, source: string) => typeof hits} */
    const having = (field, source) => hits.filter(({ section }) => new RegExp(source, "im").test(section[field]));
    const defining = [having(5, `^${phrase}s?$`), having(3, `${phrase} CL_`), having(5, `^${phrase} `)].find(({ length }) => length);
    return having(1, `^${phrase}$`)[0] ?? defining?.sort((a, b) => b.points - a.points)[0];
  }

  /**
   * @param {Section} section
   * @param {string} query
   * @returns {HTMLLIElement}
   */
  function showHit([href, chapter, heading, prose, names], query) {
    const title = document.createElement("b");
    title.textContent = heading && heading !== chapter ? `${chapter} › ${heading}` : chapter;
    const link = document.createElement("a");
    link.href = root + href;
    link.search = String(new URLSearchParams({ find: query }));
    const [text, patterns, reach] = [prose + names, patternsFor(query), lang === "zh" ? 36 : 80];
    const found = new RegExp(phraseOf(patterns), "i").exec(text) ?? patterns[0].exec(text);
    if (found) {
      const [at, end] = [found.index, found.index + found[0].length];
      const mark = Object.assign(document.createElement("mark"), { textContent: found[0] });
      link.append(title, (at > reach ? "…" : "") + text.slice(Math.max(0, at - reach), at), mark, `${text.slice(end, end + reach)}…`);
    } else {
      link.append(title, `${text.slice(0, 2 * reach)}…`);
    }
    const item = document.createElement("li");
    item.append(link);
    return item;
  }

  /**
   * @param {HTMLDialogElement} dialog
   * @param {string} query
   * @returns {void}
   */
  function search(dialog, query) {
    const index = /** @type {{clbookIndex?: Section[]}} */ (window).clbookIndex;
    if (!index) return;
    const patterns = patternsFor(query);
    const hits = index.map((section) => ({ section, points: score(section, patterns) })).filter((hit) => hit.points > 0);
    const lesson = findLesson(hits, phraseOf(patterns));
    if (lesson) lesson.points = Infinity;
    hits.sort((a, b) => b.points - a.points);
    dialog.querySelector("ol")?.replaceChildren(...hits.slice(0, MAX_HITS).map((hit) => showHit(hit.section, query)));
    const status = hits.length > 0 ? `${dialog.dataset.count} ${hits.length}` : dialog.dataset.none;
    dialog.querySelector("[role=status]")?.replaceChildren(patterns.length > 0 ? (status ?? "") : "");
  }

  /**
   * The text from the address's target to the next heading, in the order to try: bold terms first.
   * @returns {Text[]}
   */
  function targetTexts() {
    const text = document.querySelector("main .text");
    if (!text) return [];
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    const target = text.querySelector(":target");
    if (target) walker.currentNode = target;
    const nodes = [];
    for (let node; (node = /** @type {Text | null} */ (walker.nextNode())); ) {
      const heading = node.parentElement?.closest("[data-twin]");
      if (target && heading && heading !== target) break;
      if (!node.parentElement?.closest("[hidden], svg, math, .widget")) nodes.push(node);
    }
    return [...nodes.filter((node) => node.parentElement?.closest("strong")), ...nodes];
  }

  /**
   * Marks what ?find= names, opens the folds around it, and brings it into view.
   * @returns {void}
   */
  function showMatch() {
    const patterns = patternsFor(new URLSearchParams(location.search).get("find") ?? "");
    if (patterns.length === 0) return;
    for (const old of document.querySelectorAll("main mark")) old.replaceWith(...old.childNodes);
    const nodes = targetTexts();
    for (const pattern of [phraseOf(patterns), patterns[0].source].map((source) => new RegExp(source, "i"))) {
      const node = nodes.find(({ data }) => pattern.test(data));
      const found = node && pattern.exec(node.data);
      if (!found) continue;
      const [range, mark] = [document.createRange(), document.createElement("mark")];
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      range.surroundContents(mark);
      for (const fold of document.querySelectorAll("details")) if (fold.contains(mark)) fold.open = true;
      const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      if (arrival?.type === "navigate") mark.scrollIntoView({ block: "center" });
      return;
    }
  }

  /**
   * In an index or a glossary, where every row has a link, it leads to the term that starts the row.
   * @returns {void}
   */
  function aimTableLinks() {
    for (const table of document.querySelectorAll("table")) {
      const rows = [...table.rows].slice(1);
      if (!rows.every((row) => row.querySelector("a"))) continue;
      for (const row of rows) {
        const find = row.cells[0].firstChild?.textContent?.replace(/[(（,，、].*/, "") ?? "";
        for (const link of row.querySelectorAll("a")) {
          if (link.getAttribute("href")?.startsWith(`${root}${lang}/`)) link.search = String(new URLSearchParams({ find }));
        }
      }
    }
  }

  /**
   * Arrow keys move between the box and the hits, and Enter in the box takes the first.
   * @param {HTMLDialogElement} dialog
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  function steer(dialog, event) {
    if (event.isComposing) return;
    const stops = [.../** @type {NodeListOf<HTMLElement>} */ (dialog.querySelectorAll("input, a"))];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  }

  for (const type of ["load", "hashchange"]) addEventListener(type, () => setTimeout(showMatch));
  document.addEventListener("DOMContentLoaded", () => {
    aimTableLinks();
    const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
    const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
    const script = document.createElement("script");
    const update = () => search(dialog, input.value);
    const open = () => {
      dialog.showModal();
      input.select();
      if (script.isConnected) return;
      script.src = `${root}assets/index-${lang}.js`;
      document.head.append(script);
    };
    script.addEventListener("load", update);
    input.addEventListener("input", update);
    dialog.addEventListener("keydown", (event) => steer(dialog, event));
    dialog.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")) dialog.close();
    });
    document.querySelector(".search-open")?.addEventListener("click", open);
    document.addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
      if (event.key !== "/" || typing) return;
      event.preventDefault();
      open();
    });
  });
})();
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
window.clbookExercises = {"api-index":{},"atomics":{"float-max":"e4a2030d5055c2b198e907bd2b7530cd6b0cda8c9d56fa5d4757d01f22f42939","keep-positive":"52075970117c50d38a72e623c7ac92a0695b00ea8f26f9c77e293538a7634bef"},"attention":{"join":"e4daebe2a59bdf755a591898c258734e5b32592afbfc38584f5d5415c2b94936","transposed":"20b79fab6b6ab39f81e4a11606112733bdb820ce45fb9aec059c5f96f5ad839f","window":"07ec773247550f0df60a9721296c20127a1ef00c3bf6220d44249a99b47226c9"},"autotune":{"tunable":"7d83e1206fe29ee4e06437f2e5dce8027de73d99c986ae20f34236c2b227f225"},"concepts":{"chessboard":"e4c73af62611538953c157e9fefcba7a8846998dc21930de265a10109cebf3d1","tickets":"6e1963d5a74c6f551c91bcbfa24c49cef8e0ff0b37f8d307d10315e79cb0ce78"},"convolution":{"dilated":"c39e84d5abce35dcb25633400a6637ac36c7585e2f517e8a8dd711c49473ba63","halo":"2dc8b1366af555cb767920d7bff9953b72341cdff9b3f28ffe676b393c8a9004","pool":"ec89edac583d89706c9d8aa535a0b0376be2b8cfc0994a2932d96d43d707eee4"},"cpp-bindings":{"range":"818d9cf432509fde71742d56b7827087d964d0507bd07172b72de7ee15e2aa2b"},"cpu-matmul":{"micro":"7ca65337490ac660014f21a043411c2a667ab982dc6a9f14cff7d5a14959d6f2","strips":"dc70628384457a59c3344fd265d6543f68f72ad9d0469acb54e7d3c234b2051f"},"debugging":{"ends":"969558f348fb5030bb939562230d7a819fc29e9c76e7ce1281c5ea7ec94fa550","smooth":"333a56761ae81ac54b373aa7f28042cf6a0df535a6a782c6792a2994aea15373","tidy.c":"3f3024e929584f5624c27d22c2d389130682a6a0826e43ebdb62f7a7e5507180"},"detector":{"confident":"80061a8f9deb4297c46d9c2938fe12fcf8837ce8660c3b24dcbcb2d4124d1df6","rivals":"04a359583f57ae047500ebb3d4566099d060958d50c988827841e670302f611a"},"devices":{"fit.c":"2e6043a525cbcc03762fdc7804271d9dd5ba0ea67065ea2c081e26feabedd1a4"},"diagnosis":{"positives":"458513a42848e46b32345bb31817a62bbdf2a5d0bde8ed09ebe0ff26952de0a4","rows":"fbb30601e5087be140e5fd1b32766544e01d4a79c705d7af19b3d1abecad3e17","totals":"96a7d3109433f483b54036ac8f27bcdd5b9c2632b3741b9d9be2eb1c2b0c98d9"},"error-codes":{},"events":{"arrows.c":"53ab56930c0a4675242ea06517303deb53cb2a65887369af88b3d6a9165f2cf0","band":"09483db8255d66bc3eeafb50b8bf51e4822474579096a9af0c2f2d5d47ad2718"},"fast-matmul":{"block":"629f0f57bbf37d791463da9f17b416bf3a9984e742d42b1fd8db4123a2f95115","turns":"21781d63d1b6f12f46df876a38d8bd6ec3c84c792685b05899714d8309082963"},"further-reading":{},"glossary":{},"half":{"average":"0cbb7863d7a4564f6d0464d887aa680ed8352c9832f27ead5fde374202a6627a","gain":"9a0282adbffdd8a2433befccc0366ab6f019bec7e1c7047222859940111e42ae"},"hardware":{"mirror":"0f66cf9e84575c020faf4d9fc02eae23cfd5b49718d7ac8853aeaead74c393e3","shares":"f42a4ae4acd8796d8296acafba1da50bcc7f12d4878cd5978da31b5cbd2f5b5b"},"icd-loader":{},"int4":{"deal":"ead66ec09403ebb2d174164d875e90c7e455db96179075c64886acc6b5f9ac3c","lookup":"553e45cc52950cbc328380eb7787e602b86ca1b0fd61587eb24018d341d20c51"},"int8":{"quantize":"1684f10af6ebf2980c16879f641329d70e4ebc0600471e6f4bf3232f65006506","two_zeros":"db65d7c5bd721becaef7ba2b3170cb06dedd7026983c7e45441a8bcd2a09dd6b"},"local-memory":{"difference":"2e193db6efec0667d69ed180ae706ce2887cf9ca499d99095b63c6c0b34a7714","tiled-rows":"0aa87297c1118d635af6b1a445ddef6f5eb71c3e26e718e4ba4baead6930b743"},"matmul":{"by-rows":"0383c3fe6d78ce2dd4f4b7ded4e42f595c81064c81683f1ba0bac482f1a0154c","dense":"d24573cd5682c61e568a3af5363143db788096af851c985183ae85f6ec89cb10","four-rows":"73e87983cc7719548c1e122c21876cfdfbc0dcb9d1395e92355d3f105ef9492d"},"mobile":{"halve":"f2447c799ed64494c6f656b2d9a58f0a5f3db7989a9f3936887a9043dfbb6c76"},"porting":{"from-cuda":"7e439176ee14ba73f61578922a36f877fb381d05d3d049cc1b3382b015434bd6","unzip":"8a9bb8a5bf90f547f1a5e26d80464aa66164bae4a424e694fa9b186afa358a37"},"reduction":{"any-group":"145d4756816337c481b3c2e3db348ad5f0187fed2d06ff5fe9d778648eba0bd8","dot-product":"f0cc21701a9ca72c5953c38690d73d9b28ebf3c92e59ebdaa2e52c7caa37da4d","passes.c":"0b8452c6548c6d173a62a6666a5ffd9216e20959381141924afefc7f385fed0a"},"scan":{"record":"fc848e30fa55c8e32d7d22662fee63e3c194b336ce20f0695a59e3b8ca65f2f3","split":"999c8e4ab9f2252f2048af5a782f8ffe1cb4c6994d4d1030696f257539403f55"},"setup":{},"sobel":{"blur":"80097fb9d80b92f56f081eb86408107ab755a5363cfc0a77bbbb986176546cb4","shrink":"10341de3d50a85b9e05ac4a40d117f9114e096c6a48fe9cb9ce1daf3a16a6257"},"softmax":{"log-softmax":"3de3ea1bc469baf6a8ce025b2fcb487af875aa3a43eddf8aba40dd63e9918c99","online-group":"c7c20d024146079d006e9574706b837362c1df570349e38f52f308b45dae01e7","short-lines":"5ea4d8207165fdddf40eaa536dc27d28e818273236d68c1d27664609b159d0a0"},"sort":{"argsort":"efb5b9ca54cda1450434d7fe3856c1fbb4d54068a25ab483e7ff22c9d181b35a","float-keys":"11f4f499884d33056d1fcf54b86184fb57f8884dfb616e00ef01187a48ef6cbd","merge":"292555f7058860efa350fd12eb4888bf0fb7b700d5c85318db609a71cd7a0bb0"},"sparse":{"chunked":"1a4ffd6ccf3f17d93b954a18d1afa3f520936fc7d552cfd11a8d2755dfe9af25","diagonal":"797c6e8b1fb55bbaed2ddb19be2102ad368d95223314d0bdd231913c7ac44b19","owners":"6d74a8e3e2fb9cd16f878f4d3e375f6a7875747f92daeecd67a1cd5339a7b20a","padded":"db5cee0a97f247a075156837292e088e5e6ca4c5e7652cf0a932d546cc55643c"},"stencil":{"red-black":"d4e9a532fb12757058a272be0ccfdd791b8763e1eaffacf715bb261d938b8d9b","ring":"44739883b2ea0e6a90f47350f1c810b15c30af061ffd497cd5e79d0e51bffe5c","twice":"fe0d57877d04cd0f5e299c17d960ea268bfc89ea3bda31f8984432391854ad82"},"sub-groups":{"butterfly":"fd7649461a924664f46b89be50fe16919b0995deffbad2c62dad039499571012","winner":"acabda5210ccd0edf726dd3e2b67a961abb293fbc2a8b726e90eff4d266a394c"},"svm-pipes":{"lists":"30c61cbdc8c20326d2c7f33eea6178b3007981b00e9ffb82309f65e70bae9ece"},"tensor-cores":{"fragments":"63f9b6217acb95173b481a837b43a07e27c380b8c28059b7610543dd2a5443b4","swizzled":"adb4cc25cda6965665150f8c128215531de8ae1f8cf8d624abaf16314eab7806"},"timing":{"fused":"a86fbe3c579824d709b3e3dd0d7f39b916ab26282ab3bba5d89b9743b1dd825c"},"vector-add":{"launch.c":"507daf5b5a0f12ddd084dfc61d499d53b6b2c757b9b8a9537a4f53ea038213c7","saxpy":"b6e80c7ec5ac6b217605f79459641c87a8dd2ca17ba639fb8d3c9bb5ebd8cad7"}};
