// Chooses the back end, and makes the page editable. scripts/launch.js calls this once.

/**
 * Without the token the page stays as it is on disk, and says why.
 * @param {number} tick
 * @returns {Promise<void>}
 */
async function startServed(tick) {
  keepToken();
  const state = await serverBackend.load().catch(() => null);
  if (state) {
    new ChapterPage(serverBackend, state, ".run");
    for (const problem of state.problems) document.querySelector(".title")?.append(make("p", "notice", problem));
    document.documentElement.classList.add("served");
  }
  keepPlace();
  followBuilds(tick, state !== null);
}

/** @returns {Promise<void>} */
async function startPublished() {
  const playground = /** @type {HTMLElement | null} */ (document.querySelector(".playground .listing"));
  if (playground) new Playground(playground);
  else {
    await clbookLoad(`play/lessons/${slug}.js`);
    const backend = new BrowserBackend(Reflect.get(window, "clbookLesson"));
    const page = new ChapterPage(backend, await backend.load(), ".run.playable");
    for (const { panel } of page.exercises.values()) panel.element.append(bundleTools());
  }
  for (const launcher of document.querySelectorAll(".launch")) launcher.remove();
  document.documentElement.classList.add("playing");
}

Reflect.set(window, "clbookStart", async () => {
  const tick = document.querySelector('meta[name="clbook-tick"]')?.getAttribute("content");
  await (tick ? startServed(Number(tick)) : startPublished());
  if (!tick) addEventListener("pagehide", () => editors.forEach(({ sheet }) => sheet.leave()));
  addEventListener("beforeunload", (event) => {
    if ([...editors.values()].some(({ sheet }) => !sheet.isSaved || sheet.unstored.size > 0)) event.preventDefault();
  });
});
