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
