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
