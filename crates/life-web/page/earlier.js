// The list of earlier boards.

import { element, formatted, make, show } from "./dom.js";
import { request } from "./notices.js";
import { allBoards, forget, isListed, workOf } from "./storage.js";

/** @typedef {import("./storage.js").Board} Board */

/**
 * @param {Board[]} equals The records of one board, from the newest.
 * @param {() => void} listAgain
 */
function item(equals, listAgain) {
  const [{ key, time, name, generation, population }] = equals;
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const open = make(
    "button",
    { onclick: async () => request(null, "openKept", {}, await workOf(key)) },
    make("strong", { textContent: name ?? (equals.some((board) => board.isEdited) ? "Drawing" : "Unnamed board") }),
    make("small", { textContent: `${when}, generation ${formatted(generation)}, ${formatted(population)} alive` }),
  );
  const forgetAll = () => Promise.all(equals.map((board) => forget(board.key))).then(listAgain);
  const remove = make("button", {
    textContent: "Forget",
    onclick: () => confirm(`Forget the board of ${when} for good?`) && forgetAll(),
  });
  return make("li", {}, open, remove);
}

/** @param {() => { key: string, fingerprint?: string } | undefined} own Gives the board that the tab shows now. */
export async function listEarlierBoards(own) {
  /** @type {Map<string, Board[]>} */
  const boards = new Map();
  for (const board of await allBoards()) {
    const identity = board.fingerprint ?? board.key;
    if (!isListed(board) || board.key === own()?.key || identity === own()?.fingerprint) continue;
    boards.set(identity, [...(boards.get(identity) ?? []), board]);
  }
  const items = Array.from(boards.values(), (equals) => item(equals, () => listEarlierBoards(own)));
  element("earlier-boards", HTMLUListElement).replaceChildren(...items);
  show("earlier", items.length > 0);
}
