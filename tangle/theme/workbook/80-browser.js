// The back end of the published book: text stays in the browser, and jobs run on the simulator, in
// a worker that lasts for one job.

const MAX_ANSWER_KIB = 256;

/** @type {Promise<void> | null} */
let engineLoading = null;

/**
 * @param {Record<string, unknown>} order As theme/worker/jobs.js takes it.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Happening>}
 */
async function* inWorker(order, signal) {
  if (!window.WebAssembly) throw new Error(say("no-wasm"));
  await (engineLoading ??= clbookLoad("play/engine.js")).catch((error) => {
    engineLoading = null;
    throw error;
  });
  signal.throwIfAborted();
  const engine = Reflect.get(window, "clbookEngine");
  const address = URL.createObjectURL(new Blob([engine.worker], { type: "text/javascript" }));
  const worker = new Worker(address);
  const events = new ReadableStream({
    start(stream) {
      worker.onmessage = ({ data }) => (data.type === "done" ? stream.close() : stream.enqueue(data));
      worker.onerror = ({ message }) => stream.error(new Error(message));
      signal.addEventListener("abort", () => {
        worker.terminate();
        stream.error(signal.reason);
      });
    },
  }).getReader();
  worker.postMessage({ ...order, engine: engine.module, words: allWords() });
  try {
    for (let next; !(next = await events.read()).done; ) yield next.value;
  } finally {
    worker.terminate();
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {string} key
 * @param {string | null} text
 * @param {string | null} replaces
 * @param {Record<string, string>} [more] Other fields of the record.
 * @returns {{text: string | null}}
 */
function storeText(key, text, replaces, more) {
  if (new Blob([text ?? ""]).size > MAX_ANSWER_KIB * 1024) throw new Error(say("too-long", { limit: MAX_ANSWER_KIB }));
  const stored = clbookStore.get(key)?.text ?? null;
  if (stored !== null && stored !== replaces) return { text: stored };
  clbookStore.set(key, text === null ? null : { text, ...more });
  return { text };
}

/** @returns {State} What any page knows of this back end. */
function simulatorState() {
  return { devices: [{ name: say("simulator") }], device: 0, refuses: false, listings: {}, edits: {}, answers: {}, problems: [] };
}

/** @implements {Backend} */
class BrowserBackend {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
  }

  /** @returns {Promise<State>} */
  async load() {
    const state = { ...simulatorState(), listings: this.lesson.listings };
    const [edits, answers, grades] = ["edit", "answer", "grade"].map((kind) => {
      const start = `${kind}:${slug}/`;
      return Object.fromEntries(clbookStore.list(start).map(([key, record]) => [key.slice(start.length), record]));
    });
    state.edits = /** @type {State["edits"]} */ (edits);
    for (const [name, starter] of Object.entries(this.lesson.starters)) {
      const text = answers[name]?.text ?? null;
      const hasPassed = text !== null && grades[name]?.text === text && grades[name].checker === starter.sum;
      state.answers[name] = { starter: starter[lang], text, state: hasPassed ? "passed" : "started", path: `${name}.cl` };
    }
    return state;
  }

  /**
   * @param {() => void} changed
   * @returns {void}
   */
  watch(changed) {
    for (const type of ["storage", "pageshow", "clbook-stored"]) addEventListener(type, changed);
  }

  /** @type {Backend["save"]} */
  async save({ exercise, listing = "" }, text, replaces) {
    if (!exercise) return storeText(`edit:${slug}/${listing}`, text, replaces, { sum: this.lesson.listings[listing].sum });
    const stored = storeText(`answer:${slug}/${exercise}`, text, replaces);
    dispatchEvent(new Event("clbook-graded"));
    return stored;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Happening} grade
   * @returns {void}
   */
  remember(name, text, { status }) {
    try {
      clbookStore.set(`grade:${slug}/${name}`, status === "passed" ? { text, checker: this.lesson.starters[name].sum } : null);
    } catch {
      // The editor has said already that nothing can be stored.
    }
    dispatchEvent(new Event("clbook-graded"));
  }

  /** @type {Backend["perform"]} */
  async *perform(route, fields, signal) {
    const { lesson } = this;
    /** @type {Note[]} */
    const notes = [];
    const files = Object.fromEntries(Object.keys(lesson.tangled).map((path) => [path, tangleFile(lesson, path, route === "check" ? [] : notes)]));
    if (notes.length > 0) return yield { type: "mistakes", notes };
    const texts = Object.fromEntries(Object.entries(files).map(([path, { text }]) => [path, text]));
    const order = { programs: lesson.programs, files: lesson.files, texts };
    const listing = lesson.listings[fields.listing];
    const name = fields.exercise ?? listing?.exercise;
    if (!name) {
      const runs = lesson.runs.filter((run) => (listing?.runs ?? [fields.run]).includes(run.name));
      for await (const event of inWorker({ ...order, job: "run", runs }, signal)) yield locatePlaces(event, { ...files, "<source>": files[event.kernel] });
      return;
    }
    const { budgets, solution } = lesson.exercises[name];
    const file = `#code.${Object.values(lesson.listings).find(({ answers }) => answers === name)?.number}`;
    /** @type {string} */
    const text = fields.text ?? files[solution].text;
    const answer = listing ? files[solution] : { text, origins: text.split("\n").map((_, row) => ({ file, line: row + 1 })) };
    for await (const event of inWorker({ ...order, job: "check", exercise: name, answer: text, budgets }, signal)) {
      if (event.type === "grade" && !listing) this.remember(name, text, event);
      yield locatePlaces(event, { "answer.cl": answer });
    }
  }
}
