// The files of this folder are joined into the script of the worker that runs a job.
// This one is the part of WASI preview 1 that the engine's C library calls, over files in memory.

const ERRNO = { success: 0, badf: 8, inval: 28, noent: 44, nospc: 51, nosys: 52, spipe: 70 };
const OPEN = { create: 1, truncate: 8, append: 1 };
const FILETYPE = { terminal: 2, directory: 3, regular: 4 };
const ROOT_DESCRIPTOR = 3;
const MAX_FILE_BYTES = 256 << 20;
const MAX_OUTPUT_BYTES = 1 << 20;

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder() };

/** Unwinds a program. A negative status is one of those in engine/verdicts.c. */
class Ending extends Error {
  static CRASHED = -1;
  static FLOODED = -2;

  /** @param {number} status */
  constructor(status) {
    super();
    this.status = status;
  }
}

class MemoryFile {
  /** @param {Uint8Array | string} contents */
  constructor(contents = "") {
    this.room = typeof contents === "string" ? utf8.encoder.encode(contents) : contents;
    this.size = this.room.length;
  }

  /** @returns {Uint8Array} */
  get bytes() {
    return this.room.subarray(0, this.size);
  }

  /**
   * @param {number} at
   * @param {Uint8Array} bytes
   * @returns {void}
   */
  write(at, bytes) {
    if (at + bytes.length > this.room.length) {
      const larger = new Uint8Array(2 * (at + bytes.length));
      larger.set(this.bytes);
      this.room = larger;
    }
    this.room.set(bytes, at);
    this.size = Math.max(this.size, at + bytes.length);
  }
}

/**
 * @param {Map<string, MemoryFile>} files
 * @param {string[]} environment
 * @param {() => WebAssembly.Memory} memory
 * @param {(bytes: Uint8Array) => void} print
 * @returns {WebAssembly.ModuleImports}
 */
function systemCalls(files, environment, memory, print) {
  /** @type {Map<number, {file: MemoryFile, at: number, appends: boolean}>} */
  const open = new Map();
  let lastDescriptor = ROOT_DESCRIPTOR;
  const settings = environment.map((setting) => utf8.encoder.encode(`${setting}\0`));
  const view = () => new DataView(memory().buffer);
  /** @type {(at: number, length: number) => Uint8Array} */
  const span = (at, length) => new Uint8Array(memory().buffer, at, length);
  /** @type {(at: number, value: number) => number} */
  const give = (at, value) => (view().setUint32(at, value, true), ERRNO.success);
  /** @type {(at: number, count: number) => Uint8Array[]} */
  const vectors = (at, count) => Array.from({ length: count }, (_, i) => span(view().getUint32(at + 8 * i, true), view().getUint32(at + 8 * i + 4, true)));
  /** @type {(at: number, length: number) => string} */
  const pathAt = (at, length) => {
    /** @type {string[]} */
    const parts = [];
    for (const part of utf8.decoder.decode(span(at, length)).split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return parts.join("/");
  };

  /** @type {Record<string, (...values: any[]) => number>} */
  const calls = {
    environ_sizes_get: (count, size) => give(count, settings.length) || give(size, settings.reduce((sum, { length }) => sum + length, 0)),
    environ_get(pointers, at) {
      settings.forEach((setting, i) => {
        give(pointers + 4 * i, at);
        span(at, setting.length).set(setting);
        at += setting.length;
      });
      return ERRNO.success;
    },
    clock_time_get: (_clock, _precision, at) => (view().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true), ERRNO.success),
    proc_exit(status) {
      throw new Ending(status & 255);
    },
    fd_prestat_get: (descriptor, at) => (descriptor === ROOT_DESCRIPTOR ? give(at, 0) || give(at + 4, 1) : ERRNO.badf),
    fd_prestat_dir_name: (_, at) => (span(at, 1).set(utf8.encoder.encode("/")), ERRNO.success),
    fd_fdstat_get(descriptor, at) {
      span(at, 24).fill(255, 8).fill(0, 0, 8);
      view().setUint8(at, descriptor < ROOT_DESCRIPTOR ? FILETYPE.terminal : descriptor === ROOT_DESCRIPTOR ? FILETYPE.directory : FILETYPE.regular);
      view().setUint16(at + 2, open.get(descriptor)?.appends ? OPEN.append : 0, true);
      return ERRNO.success;
    },
    fd_fdstat_set_flags: () => ERRNO.success,
    path_open(_root, _lookup, at, length, how, _rights, _inherited, flags, result) {
      const path = pathAt(at, length);
      if (how & OPEN.truncate || (how & OPEN.create && !files.has(path))) files.set(path, new MemoryFile());
      const file = files.get(path);
      if (!file) return ERRNO.noent;
      open.set(++lastDescriptor, { file, at: 0, appends: Boolean(flags & OPEN.append) });
      return give(result, lastDescriptor);
    },
    path_unlink_file: (_, at, length) => (files.delete(pathAt(at, length)) ? ERRNO.success : ERRNO.noent),
    path_rename(_from, at, length, _to, newAt, newLength) {
      const file = files.get(pathAt(at, length));
      if (!file) return ERRNO.noent;
      files.delete(pathAt(at, length));
      files.set(pathAt(newAt, newLength), file);
      return ERRNO.success;
    },
    fd_close: (descriptor) => (open.delete(descriptor) ? ERRNO.success : ERRNO.badf),
    fd_seek(descriptor, offset, whence, result) {
      const stream = open.get(descriptor);
      if (!stream) return ERRNO.spipe;
      const to = Number(offset) + [0, stream.at, stream.file.size][whence];
      if (!(to >= 0)) return ERRNO.inval;
      view().setBigUint64(result, BigInt((stream.at = to)), true);
      return ERRNO.success;
    },
    fd_read(descriptor, at, count, result) {
      const stream = open.get(descriptor) ?? { file: new MemoryFile(), at: 0 };
      const start = stream.at;
      for (const vector of vectors(at, count)) {
        const bytes = stream.file.bytes.subarray(stream.at, stream.at + vector.length);
        vector.set(bytes);
        stream.at += bytes.length;
      }
      return give(result, stream.at - start);
    },
    fd_write(descriptor, at, count, result) {
      const stream = open.get(descriptor);
      let written = 0;
      for (const vector of vectors(at, count)) {
        written += vector.length;
        if (!stream) print(vector);
        else {
          if (stream.appends) stream.at = stream.file.size;
          if (stream.at + vector.length > MAX_FILE_BYTES) return ERRNO.nospc;
          stream.file.write(stream.at, vector);
          stream.at += vector.length;
        }
      }
      return give(result, written);
    },
  };
  return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => ERRNO.nosys) });
}
