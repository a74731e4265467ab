// The back end under make serve: the routes in docs/workbook.md, and news of its builds.

const RETRY_MS = 1000;
const PLACE_KEY = `clbook.place.${location.pathname}`;

/**
 * Moves the token from the address into storage, which unlike a cookie is not shared with the
 * machine's other ports.
 * @returns {void}
 */
function keepToken() {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token === null) return;
  localStorage.setItem("clbook.token", token);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/**
 * Resolves to a response that succeeded or reports a conflict. Other failures throw an error whose
 * message is for the reader.
 * @param {string} method
 * @param {string} route
 * @param {Record<string, unknown>} [fields]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function ask(method, route, fields = {}, signal) {
  const all = { slug, lang, ...fields };
  const query = method === "GET" ? `?${new URLSearchParams(all)}` : "";
  const response = await fetch(`/api/${route}${query}`, {
    method,
    signal,
    headers: { "X-Clbook-Token": localStorage.getItem("clbook.token") ?? "" },
    body: query ? undefined : JSON.stringify(all),
  }).catch(() => Promise.reject(new Error(say("offline"))));
  if (response.ok || response.status === 409) return response;
  throw new Error(response.status === 403 ? say("no-token") : await response.text());
}

/** @type {Backend} */
const serverBackend = {
  async load() {
    const state = await (await ask("GET", "state")).json();
    dispatchEvent(new CustomEvent("clbook-progress", { detail: state.progress }));
    return state;
  },

  watch(changed) {
    setInterval(() => document.hidden || changed(), RETRY_MS);
    addEventListener("focus", changed);
  },

  async save(what, text, replaces) {
    const response = await ask("PUT", what.exercise ? "answer" : "edit", { ...what, text, replaces });
    return response.ok ? { text } : response.json();
  },

  async *perform(route, fields, signal) {
    const body = /** @type {ReadableStream<Uint8Array>} */ ((await ask("POST", route, fields, signal)).body);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece; !(piece = await reader.read()).done; ) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line) yield JSON.parse(line);
    }
    if (route === "check") await this.load();
  },
};

/**
 * The browser restores the scroll position before editors and folds have their heights, so after a
 * reload this does it again.
 * @returns {void}
 */
function keepPlace() {
  const folds = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".text details:not(.panel *)"))];
  const place = JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (place && arrival.type === "reload") {
    folds.forEach((fold, i) => (fold.open = place.open[i]));
    scrollTo(0, place.top);
  }
  addEventListener("pagehide", () => {
    sessionStorage.setItem(PLACE_KEY, JSON.stringify({ top: scrollY, open: folds.map((fold) => fold.open) }));
  });
}

/**
 * A hidden tab does not listen, because a browser allows a server only a few connections.
 * @returns {Promise<AbortSignal>} Fires when the tab is next hidden.
 */
async function whileVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
  const hiding = new AbortController();
  document.onvisibilitychange = () => hiding.abort();
  return hiding.signal;
}

/**
 * Reloads the page when it has been rebuilt, or shows the author's mistakes.
 * @param {number} loaded The server's tick when it sent the page.
 * @param {boolean} hasEditors Whether the page was set up with the server's help.
 * @returns {Promise<void>}
 */
async function followBuilds(loaded, hasEditors) {
  const banner = document.body.appendChild(make("div", "banner"));
  banner.setAttribute("role", "status");
  for (let since = 0; ; ) {
    const signal = await whileVisible();
    try {
      const news = await (await ask("GET", "changes", { since }, signal)).json();
      since = news.tick;
      banner.replaceChildren();
      if (news.building) banner.append(make("p", "", say("building", { slug: news.building })));
      if (news.mistakes) banner.append(make("div", "mistakes", make("p", "", say("mistakes")), make("pre", "", news.mistakes)));
      // The book's own new results are not worth losing a reader's output for.
      if (!hasEditors || news.text > loaded || (news.results > loaded && !activity.touched)) {
        await Promise.allSettled([...activity.jobs, ...[...editors.values()].map(({ sheet }) => sheet.flush())]);
        return location.reload();
      }
    } catch (error) {
      since = 0;
      if (signal.aborted) continue;
      banner.replaceChildren(make("p", "", messageOf(error)));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
