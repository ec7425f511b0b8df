// The list of built-in patterns.

import { paintSquares } from "./board.js";
import { onReply, send } from "./connection.js";
import { element, make, on, show } from "./dom.js";
import { request } from "./notices.js";
import { chooseTool } from "./tools.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string | null} author
 * @property {string} story
 * @property {number} columns The size of its thumbnail.
 * @property {number} rows
 */

const search = element("search", HTMLInputElement);
/** @type {Map<string, HTMLLIElement>} */
const items = new Map();

/**
 * @param {"openBuiltIn" | "pick"} action
 * @param {string} id
 */
function choose(action, id) {
  chooseTool("move");
  request(null, action, { id });
  if (action === "pick") element("board", HTMLElement).focus({ preventScroll: true });
  element("game", HTMLElement).scrollIntoView({ block: "start" });
}

/**
 * @param {Entry} entry
 * @param {Uint8Array} squares
 */
function item({ id, name, kind, author, story, columns }, squares) {
  const thumbnail = make("canvas", {});
  paintSquares(thumbnail, columns, squares, "thumbnail");
  const open = make(
    "button",
    { className: "open", title: author ?? "", onclick: () => choose("openBuiltIn", id) },
    thumbnail,
    make("strong", { textContent: name }),
    make("small", { textContent: kind, className: "kind" }),
    make("small", { textContent: story }),
  );
  const add = make("button", {
    textContent: "Add",
    title: `Add ${name} to the board`,
    onclick: () => choose("pick", id),
  });
  add.setAttribute("aria-label", add.title);
  return make("li", {}, open, add);
}

export function askForLibrary() {
  if (items.size === 0) send("library");
  send("search", { text: search.value });
}

onReply("library", ({ entries }, thumbnails) => {
  let start = 0;
  for (const entry of entries) {
    const end = start + entry.columns * entry.rows;
    items.set(entry.id, item(entry, thumbnails.subarray(start, end)));
    start = end;
  }
});
onReply("found", ({ ids }) => {
  element("patterns", HTMLUListElement).replaceChildren(...ids.flatMap((id) => items.get(id) ?? []));
  show("no-patterns", ids.length === 0);
});
on("search", "input", askForLibrary);
