// Does one job, and posts the same events as the server's worker does.

const SCRATCH = "scratch/";

class Job {
  /** @type {Map<string, MemoryFile>} */
  files = new Map();

  /** @param {Record<string, any>} order */
  constructor(order) {
    this.order = order;
    this.engine = new WebAssembly.Module(fromBase64(order.engine));
    for (const [path, text] of Object.entries(order.files ?? {})) this.files.set(path, new MemoryFile(fromBase64(text)));
    for (const [path, text] of Object.entries(order.texts)) this.files.set(path, new MemoryFile(text));
  }

  /**
   * @param {string} path
   * @returns {MemoryFile} A file that the program left, or an empty one. It is removed.
   */
  take(path) {
    const file = this.files.get(path) ?? new MemoryFile();
    this.files.delete(path);
    return file;
  }

  /**
   * Has the judge run a program as often as it needs.
   * @param {{program: WebAssembly.Module | string, argv: string[], environment: string[], hear?: (text: string) => void}} call
   * @param {(judge: Engine) => number} verdict Calls one of the functions of engine/verdicts.c.
   * @returns {Record<string, any>}
   */
  judge({ program, argv, environment, hear }, verdict) {
    const desk = new Map([["words", new MemoryFile(`${Object.entries(this.order.words).flat().join("\0")}\0`)]]);
    /** @type {(...values: number[]) => number} */
    const attempt = (schedule, traces, steps) => {
      const [output, decoder] = [new MemoryFile(), new TextDecoder()];
      let [unsent, sentAt] = ["", 0];
      /** @type {(bytes: Uint8Array) => void} */
      const print = (bytes) => {
        if (output.size + bytes.length > MAX_OUTPUT_BYTES) throw new Ending(Ending.FLOODED);
        output.write(output.size, bytes);
        unsent += decoder.decode(bytes, { stream: true });
        if (!unsent.endsWith("\n") || performance.now() - sentAt < 20) return;
        hear?.(unsent);
        [unsent, sentAt] = ["", performance.now()];
      };
      const settings = [
        ...environment,
        ...(traces ? [`CLBOOK_TRACE=${SCRATCH}trace`] : []),
        `CLBOOK_SCRATCH=${SCRATCH}`,
        `CLBOOK_SIM_LOG=${SCRATCH}log`,
        `CLBOOK_SIM_SCHEDULE=${schedule}`,
        `CLBOOK_SIM_STEPS=${judge.textAt(steps)}`,
      ];
      const status = new Engine(this.engine, this.files, { environment: settings, print }).run(program, argv);
      if (unsent) hear?.(unsent);
      desk.set("output", output).set("log", this.take(`${SCRATCH}log`)).set("trace", this.take(`${SCRATCH}trace`));
      return status;
    };
    const judge = new Engine(this.engine, desk, { attempt });
    return JSON.parse(judge.textAt(verdict(judge)));
  }

  /**
   * @param {WebAssembly.Module | string} program
   * @param {{argv: string[], kernel?: string}} step
   * @param {Record<string, any>} run
   * @returns {Record<string, any>} Its judgement, which has been posted too.
   */
  step(program, { argv, kernel }, run) {
    const environment = [...(run.env ?? []), ...(run.traced ? [] : ["CLBOOK_TRACE_IF_SMALL=1"])];
    const hear = (/** @type {string} */ text) => postMessage({ type: "output", text, kernel });
    const judgement = this.judge({ program, argv, environment, hear }, (judge) => judge.calls.engine_judge_run(run.expect ?? 0, judge.putText(run.match ?? "")));
    postMessage({ ...judgement, type: "step", run, kernel });
    return judgement;
  }

  /**
   * @param {Record<string, any>} judgement
   * @param {boolean} [isMeantToFail]
   * @returns {void}
   */
  conclude({ status, cause, reason }, isMeantToFail = false) {
    postMessage({ type: "verdict", status, cause, reason, meant_to_fail: isMeantToFail });
  }

  /** @returns {void} */
  run() {
    for (const run of this.order.runs) {
      let judgement = /** @type {Record<string, any>} */ ({ status: "passed" });
      for (const step of run.steps) {
        if (judgement.status !== "passed") break;
        postMessage({ type: "command", text: step.command });
        judgement = this.step(new WebAssembly.Module(fromBase64(this.order.programs[step.argv[0]])), step, run);
      }
      this.conclude(judgement, run.expect !== 0);
      for (const path of [...this.files.keys()].filter((name) => name.startsWith(SCRATCH))) {
        const { bytes } = this.take(path);
        if (/\.(png|jpg)$/.test(path)) postMessage({ type: "picture", name: path.slice(SCRATCH.length), bytes });
      }
    }
  }

  /** @returns {void} */
  check() {
    const { exercise, answer, budgets, programs } = this.order;
    this.files.set("answer.cl", new MemoryFile(`#line 1 "answer.cl"\n${answer}\n`));
    const program = new WebAssembly.Module(fromBase64(programs[`${exercise}.check`]));
    const call = { program, argv: [exercise, "answer.cl"], environment: ["CLBOOK_SIM_SEALED=1", "CLBOOK_TRACE_IF_SMALL=1"] };
    postMessage({ ...this.judge(call, (judge) => judge.calls.engine_judge_answer(judge.put(new Float64Array(budgets)))), type: "grade" });
  }

  /** @returns {void} */
  describe() {
    const judgement = this.step("playground_describe", { argv: ["", "playground.cl"] }, {});
    if (judgement.status !== "passed") this.conclude({ ...judgement, reason: this.order.words["reason-compile"] });
    else postMessage({ type: "kernels", kernels: JSON.parse(utf8.decoder.decode(this.take("kernels").bytes)) });
  }

  /** @returns {void} */
  launch() {
    /** @type {{arrays: ArrayBufferView[], argv: string[]}} */
    const { arrays, argv } = /** @type {any} */ (this.order);
    arrays.forEach((array, i) => this.files.set(String(i), new MemoryFile(new Uint8Array(array.buffer))));
    const judgement = this.step("playground_launch", { argv: ["", "playground.cl", ...argv] }, {});
    if (this.files.delete("finished")) postMessage({ type: "buffers", buffers: arrays.map((_, i) => this.take(String(i)).bytes.slice()) });
    this.conclude(judgement);
  }
}

onmessage = ({ data }) => {
  new Job(data)[/** @type {"run" | "check" | "describe" | "launch"} */ (data.job)]();
  postMessage({ type: "done" });
};
