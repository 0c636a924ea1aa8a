// IndexedDB for py/snapcheck/store, whose platform.py says what each call means. It is here because
// a transaction ends if it has to wait for Python, and so that reading can start before Python has.
import { deleteDB, openDB } from "idb";
import { trackTransfer } from "./memory-pressure.js";

/**
 * @typedef {{id: string, version: string, name: string, serials: string}} Head
 * @typedef {{head: Head, expected: string, steps: Record<string, string>, erases: boolean}} Write
 * @typedef {import("idb").IDBPDatabase} Database
 */

const PATIENCE = 20_000; // Safari has been known never to answer

/** @type {Promise<Database> | null} */
let connection = null;
let wasFull = false;

function connect() {
  const drop = () => (connection = null);
  connection ??= openDB("snapcheck", 1, {
    upgrade(db) {
      const heads = db.createObjectStore("heads", { keyPath: "id" });
      heads.createIndex("listed", ["deleted", "played"]);
      heads.createIndex("links", "links", { multiEntry: true });
      db.createObjectStore("steps"); // by [id, serial]
      db.createObjectStore("settings");
    },
    blocking(_, __, event) {
      /** @type {IDBDatabase} */ (event.target).close(); // a later release is upgrading it
      drop();
    },
    terminated: drop,
  });
  return connection;
}

// Chromium counts erased records against the quota until it compacts its files, which it does, a
// level at a time, when any database of the site is deleted.
async function releaseSpace() {
  for (let level = 0; level < 4; level++) {
    (await openDB("snapcheck-scratch")).close();
    await deleteDB("snapcheck-scratch");
    await new Promise((compacted) => setTimeout(compacted, 100));
  }
}

/** @param {string} id */
const stepsOf = (id) => IDBKeyRange.bound([id], [id, []]);

const calls = {
  /** @param {Database} db */
  async settings(db) {
    const { store } = db.transaction("settings");
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
  },

  /** @type {(db: Database, id: string) => Promise<Head | null>} */
  head: async (db, id) => (await db.get("heads", id)) ?? null,

  /**
   * @param {Database} db
   * @param {number[]} deleted the range of deletion times
   * @param {number} most
   * @param {string} name
   * @param {string} link
   */
  async heads(db, [first, last], most, name, link) {
    if (link) return db.getAllFromIndex("heads", "links", link);
    const index = db.transaction("heads").store.index("listed");
    const range = IDBKeyRange.bound([first], [last, []]);
    if (name || most > 1000) {
      const all = (await index.getAll(range)).reverse();
      return all
        .filter((head) => head.name.toLowerCase().includes(name.toLowerCase()))
        .slice(0, most);
    }
    const found = [];
    for await (const { value } of index.iterate(range, "prev")) {
      if (found.push(value) >= most) break;
    }
    return found;
  },

  /**
   * @param {Database} db
   * @param {string} id
   */
  async read(db, id) {
    const transaction = db.transaction(["heads", "steps"]);
    const steps = transaction.objectStore("steps");
    const [head, keys, texts] = await Promise.all([
      transaction.objectStore("heads").get(id),
      steps.getAllKeys(stepsOf(id)),
      steps.getAll(stepsOf(id)),
    ]);
    const serials = /** @type {[string, string][]} */ (keys).map(([, serial]) => serial);
    return [head ?? null, Object.fromEntries(serials.map((serial, at) => [serial, texts[at]]))];
  },

  /**
   * @param {Database} db
   * @param {Write[]} writes
   * @param {Record<string, string>} settings
   */
  async write(db, writes, settings) {
    const names = ["heads", "steps", "settings"];
    const transaction = db.transaction(names, "readwrite", { durability: "strict" });
    const [heads, steps, kept] = names.map((name) => transaction.objectStore(name));
    /** @type {Record<string, Head | null>} */
    const refused = {};

    /** @param {Write} write */
    async function apply({ head, expected, steps: texts, erases }) {
      /** @type {Head | undefined} */
      const old = await heads.get(head.id);
      if ((old?.version ?? "") !== expected) {
        refused[head.id] = old ?? null;
        return;
      }
      if (erases) return Promise.all([heads.delete(head.id), steps.delete(stepsOf(head.id))]);
      const listed = new Set(head.serials.split(" "));
      const dropped = old?.serials.split(" ").filter((serial) => !listed.has(serial)) ?? [];
      return Promise.all([
        ...dropped.map((serial) => steps.delete([head.id, serial])),
        ...Object.entries(texts).map(([serial, text]) => steps.put(text, [head.id, serial])),
        heads.put(head),
      ]);
    }

    /** @type {(setting: [string, string]) => Promise<unknown>} */
    const set = async ([key, value]) => (value ? kept.put(value, key) : kept.delete(key));

    try {
      await Promise.all([
        ...writes.map(apply),
        ...Object.entries(settings).map(set),
        transaction.done,
      ]);
    } catch (error) {
      const cause = transaction.error ?? error; // its requests say only that it was aborted
      try {
        transaction.abort(); // all of it or none
      } catch {} // it has ended already
      throw cause;
    }
    if (wasFull && writes.some(({ erases }) => erases)) await releaseSpace();
    return refused;
  },
};

/**
 * @param {keyof typeof calls} method
 * @param {string} args as JSON
 * @returns {Promise<string>}
 */
function attempt(method, args) {
  const call = /** @type {(db: Database, ...args: unknown[]) => Promise<unknown>} */ (
    calls[method]
  );
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("IndexedDB does not answer")), PATIENCE);
    (async () => JSON.stringify(await call(await connect(), ...JSON.parse(args))))()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** @type {Map<string, Promise<string>>} the first reads, made while Python loads */
const early = new Map();

/**
 * Trouble is an answer too, as Pyodide takes not every browser's errors for exceptions.
 * @type {typeof attempt}
 */
async function callWithRetry(method, args) {
  if (!["settings", "read"].includes(method)) early.clear(); // the start is over
  const key = early.size ? method + args : "";
  const answer = early.get(key) ?? attempt(method, args);
  early.delete(key);
  /** @param {Error} error */
  const isFull = (error) => error?.name === "QuotaExceededError";
  return answer
    .catch((error) => {
      wasFull ||= isFull(error);
      if (isFull(error)) throw error;
      // Safari drops the connection while the page is in the background. A write is safe to repeat.
      connection = null;
      return attempt(method, args);
    })
    .catch((error) => JSON.stringify(isFull(error) ? "full" : "blocked"));
}

/**
 * JSON crosses as UTF-8, since Pyodide converts a string one character at a time, with 32 bytes
 * of garbage for each.
 * @param {keyof typeof calls} method
 * @param {Uint8Array} args
 */
export async function database(method, args) {
  const result = new TextEncoder().encode(
    await callWithRetry(method, new TextDecoder().decode(args)),
  );
  trackTransfer(args.length + result.length);
  return result;
}

/** @type {(method: keyof typeof calls, ...args: string[]) => Promise<string>} */
function readEarly(method, ...args) {
  const answer = attempt(method, JSON.stringify(args));
  early.set(method + JSON.stringify(args), answer);
  return answer;
}

readEarly("settings")
  .then((settings) => {
    const id =
      typeof history.state === "string" ? history.state.split(" ")[0] : JSON.parse(settings).last;
    return id && readEarly("read", id);
  })
  .catch(() => {}); // Python's own call meets the same trouble, and tells the GM
