// Tangles a chapter's kernels in the page, with the reader's text in place of the book's.

/**
 * A chapter, as tangle/play/play.c packs it.
 * @typedef {object} Lesson
 * @property {Record<string, Listing & {runs: string[], exercise: string | null}>} listings
 * @property {Record<string, Record<string, string>>} starters Each language's text, and the checker's "sum".
 * @property {Record<string, {budgets: number[], solution: string}>} exercises
 * @property {Happening[]} runs
 * @property {Record<string, string>} programs In base64, as are the files.
 * @property {Record<string, string>} files
 * @property {Record<string, {isGuarded: boolean, blocks: CodeBlock[]}>} tangled
 * @property {Record<string, CodeBlock[]>} fragments By "slug::name".
 *
 * @typedef {{slug: string, number: number, text: string}} CodeBlock
 * @typedef {{file: string, line: number}} Spot
 * @typedef {{text: string, origins: Spot[]}} Tangled
 */

const MAX_TANGLED_LINES = 100_000;

/**
 * @param {Lesson} lesson
 * @param {string} path
 * @param {Note[]} mistakes Gains each fragment that is unknown or holds itself.
 * @returns {Tangled}
 */
function tangleFile(lesson, path, mistakes) {
  const { isGuarded, blocks } = lesson.tangled[path];
  const lines = isGuarded ? ["#pragma once"] : [];
  const origins = lines.map(() => ({ file: path, line: 1 }));
  /** @type {(blocks: CodeBlock[], open: string[]) => void} */
  const expand = (parts, open) => {
    for (const block of parts) {
      const isHere = block.slug === slug;
      const text = (isHere ? editors.get(block.number)?.sheet.text : null) ?? block.text.replace(/\n$/, "");
      text.split("\n").forEach((line, row) => {
        const origin = { file: isHere ? `#code.${block.number}` : block.slug, line: row + 1 };
        const name = line.match(/^[ \t]*<<([^<>]+)>>[ \t]*$/)?.[1].trim();
        const key = name?.includes("::") ? name : `${block.slug}::${name}`;
        if (!name) {
          lines.push(line);
          origins.push(origin);
        } else if (lesson.fragments[key] && !open.includes(key) && lines.length < MAX_TANGLED_LINES) {
          expand(lesson.fragments[key], [...open, key]);
        } else {
          mistakes.push({ kind: "fragment", text: say(lesson.fragments[key] ? "endless-fragment" : "no-fragment", { name }), places: [origin] });
        }
      });
    }
  };
  expand(blocks, []);
  return { text: `${lines.join("\n")}\n`, origins };
}

/**
 * Renames an event's places, from tangled files to the listings that they came from.
 * @param {Happening} event
 * @param {Record<string, Tangled>} files
 * @returns {Happening}
 */
function locatePlaces(event, files) {
  /** @type {(spot: Spot) => Spot} */
  const locate = (spot) => files[spot.file.replace(/^\.\//, "")]?.origins[spot.line - 1] ?? spot;
  for (const note of [...(event.notes ?? []), ...(event.advice ?? []), ...(event.costs ?? [])]) note.places = note.places.map(locate);
  if (event.type !== "output") return event;
  const text = event.text.replace(/^([^\s:]+):(\d+)(?::\d+)?/gm, (/** @type {string} */ whole, /** @type {string} */ file, /** @type {string} */ line) => {
    const spot = locate({ file, line: Number(line) });
    return spot.file === file ? whole : `${spot.file}:${spot.line}`;
  });
  return { ...event, text };
}
