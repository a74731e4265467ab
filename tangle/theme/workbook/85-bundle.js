// All of a reader's answers and edits as one file, which "make answers" also reads and writes.

const MAX_BUNDLE_MIB = 16;

/** @returns {void} */
function exportAnswers() {
  /** @type {(kind: string) => Record<string, Record<string, any>>} */
  const all = (kind) => Object.fromEntries(clbookStore.list(`${kind}:`).map(([key, record]) => [key.slice(kind.length + 1), { ...record, format: undefined }]));
  const [answers, edits, grades] = [all("answer"), all("edit"), all("grade")];
  // What could not be stored is still on screen.
  for (const { sheet } of editors.values()) {
    if (!sheet.isSaved) (sheet.isFile ? answers : edits)[sheet.id] = { text: sheet.toStore ?? sheet.text, sum: sheet.isFile ? undefined : "" };
  }
  for (const [id, answer] of Object.entries(answers)) if (grades[id]?.text === answer.text) answer.passed = grades[id].checker;
  const bundle = new Blob([JSON.stringify({ format: clbookStore.FORMAT, answers, edits }, null, 1)], { type: "application/json" });
  Object.assign(make("a", ""), { href: URL.createObjectURL(bundle), download: "answers.json" }).click();
}

/**
 * Whatever it replaces becomes an earlier version. A file that is refused changes nothing.
 * @param {File} file
 * @returns {Promise<string>} What happened.
 */
async function importAnswers(file) {
  if (file.size > MAX_BUNDLE_MIB << 20) return say("bundle-large", { limit: MAX_BUNDLE_MIB });
  const bundle = await new Response(file).json().catch(() => null);
  if (bundle?.format > clbookStore.FORMAT) return say("bundle-newer");
  const entries = ["answer", "edit"].flatMap((kind) => Object.entries(bundle?.[`${kind}s`] ?? {}).map(([id, record]) => ({ kind, id, record })));
  if (bundle?.format !== clbookStore.FORMAT || entries.some(({ record }) => typeof record?.text !== "string")) return say("bundle-damaged");
  for (const { kind, id, record } of entries) {
    const old = clbookStore.get(`${kind}:${id}`)?.text;
    if (old !== undefined && old !== record.text) {
      clbookStore.set(`earlier:${id}:${uniqueName()}`, { text: kind === "answer" ? old.replace(/\n$/, "") : old, time: Date.now() });
    }
    clbookStore.set(`${kind}:${id}`, { text: record.text, sum: record.sum });
    if (record.passed) clbookStore.set(`grade:${id}`, { text: record.text, checker: record.passed });
  }
  for (const type of ["clbook-stored", "clbook-graded"]) dispatchEvent(new Event(type));
  for (const { sheet } of editors.values()) sheet.announce("shelved");
  return say("bundle-read", { count: entries.length });
}

/** @returns {HTMLElement} */
function bundleTools() {
  const said = make("span", "");
  said.setAttribute("role", "status");
  const chooser = Object.assign(make("input", ""), { type: "file", accept: ".json,application/json", hidden: true });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) said.textContent = await importAnswers(file).catch(messageOf);
    chooser.value = "";
  });
  return make("p", "bundle", say("bundle"), button("", say("bundle-save"), exportAnswers), button("", say("bundle-load"), () => chooser.click()), chooser, said);
}
