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
