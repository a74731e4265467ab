// A fresh engine, and a lesson's program on top of it. make/modules.mk says how the two fit.

/** Which argument of these calls is a pointer to a function. It means nothing in the other module. */
const CALLBACKS = {
  qsort: 3, bsearch: 4, atexit: 0, clCreateContext: 3, clCreateContextFromType: 2, clBuildProgram: 4,
  clCompileProgram: 7, clLinkProgram: 6, clSetEventCallback: 2, clSetMemObjectDestructorCallback: 1,
};

/**
 * @param {string} text
 * @returns {Uint8Array}
 */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

class Engine {
  /**
   * @param {WebAssembly.Module} module
   * @param {Map<string, MemoryFile>} files
   * @param {{environment?: string[], print?: (bytes: Uint8Array) => void, attempt?: (...values: number[]) => number}} host
   */
  constructor(module, files, { environment = [], print = () => {}, attempt = () => Ending.CRASHED }) {
    const system = systemCalls(files, environment, () => this.calls.memory, print);
    /** @type {Record<string, any>} */
    this.calls = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system, page: { attempt } }).exports;
    this.calls.__wasm_call_ctors();
    this.calls.engine_begin();
  }

  /**
   * @param {ArrayBufferView} array
   * @returns {number} The address of a copy.
   */
  put({ buffer, byteOffset, byteLength }) {
    const at = this.calls.malloc(byteLength);
    new Uint8Array(this.calls.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), at);
    return at;
  }

  /**
   * @param {string} text
   * @returns {number}
   */
  putText(text) {
    return this.put(utf8.encoder.encode(`${text}\0`));
  }

  /**
   * @param {number} at
   * @returns {string}
   */
  textAt(at) {
    return utf8.decoder.decode(new Uint8Array(this.calls.memory.buffer, at, this.calls.strlen(at)));
  }

  /**
   * @param {WebAssembly.Module} module
   * @returns {Function} Its main.
   */
  load(module) {
    const env = { ...this.calls };
    const table = this.calls.__indirect_function_table;
    for (const [name, index] of Object.entries(CALLBACKS)) {
      env[name] = (/** @type {number[]} */ ...values) => {
        if (values[index]) values[index] = table.grow(1, own.__indirect_function_table.get(values[index]));
        return this.calls[name](...values);
      };
    }
    /** @type {Record<string, any>} */
    const own = new WebAssembly.Instance(module, { env }).exports;
    own.__wasm_call_ctors();
    return own.__main_argc_argv ?? own.main;
  }

  /**
   * @param {WebAssembly.Module | string} program A module, or the name of one of the engine's own.
   * @param {string[]} argv
   * @returns {number} How it ended.
   */
  run(program, argv) {
    try {
      const main = typeof program === "string" ? this.calls[program] : this.load(program);
      return this.calls.exit(main(argv.length, this.put(new Uint32Array([...argv.map((word) => this.putText(word)), 0]))));
    } catch (error) {
      if (error instanceof Ending) return error.status;
      if (error instanceof WebAssembly.LinkError) throw error;
      return Ending.CRASHED;
    }
  }
}
