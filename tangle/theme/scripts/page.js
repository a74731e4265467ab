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
