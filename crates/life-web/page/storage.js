// Boards in the browser's IndexedDB. Later releases must go on reading these records.

/**
 * What a board is listed by. Its cells are under the same key in another store.
 * @typedef {object} Board
 * @property {string} key
 * @property {number} time
 * @property {boolean} isEdited
 * @property {boolean} [isListed] Whether it goes under "Earlier boards". Records from 0.2.0 lack this and the next.
 * @property {string} [fingerprint] Boards of one run have equal ones.
 * @property {string | null} name
 * @property {string} generation
 * @property {string} population
 */

/** Of each kind: the edited boards, the others that are listed, and those that only a reload brings back. */
const MOST_KEPT = 50;

/** @param {Board} board */
export const isListed = (board) => board.isListed ?? board.isEdited;

/** @param {Board} board */
const kindOf = (board) => (!isListed(board) ? "unlisted" : board.isEdited ? "edited" : "listed");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function open() {
  const request = indexedDB.open("life", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("boards", { keyPath: "key" });
    request.result.createObjectStore("work");
  };
  return resultOf(request);
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  const transaction = (await (database ??= open())).transaction(["boards", "work"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return { boards: transaction.objectStore("boards"), work: transaction.objectStore("work"), done };
}

/**
 * @param {Board} board
 * @param {string} text
 */
export async function store(board, text) {
  const { boards, work, done } = await begin("readwrite");
  boards.put(board);
  work.put(text, board.key);
  await done;
}

/** @param {string} key */
export async function forget(key) {
  const { boards, work, done } = await begin("readwrite");
  boards.delete(key);
  work.delete(key);
  await done;
}

/**
 * @param {string} key
 * @returns {Promise<string | undefined>}
 */
export async function workOf(key) {
  return resultOf((await begin("readonly")).work.get(key));
}

/**
 * The newest come first.
 * @returns {Promise<Board[]>}
 */
export async function allBoards() {
  const boards = await resultOf((await begin("readonly")).boards.getAll());
  return boards.sort((first, second) => second.time - first.time);
}

export async function forgetTheOldest() {
  const boards = await allBoards();
  for (const kind of new Set(boards.map(kindOf))) {
    const oldest = boards.filter((board) => kindOf(board) === kind).slice(MOST_KEPT);
    await Promise.all(oldest.map((board) => forget(board.key)));
  }
}
