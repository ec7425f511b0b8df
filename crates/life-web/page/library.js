// The list of built-in patterns.

import { paintSquares } from "./board.js";
import { onReply, send } from "./connection.js";
import { element, make, on, show } from "./dom.js";
import { focusBoard } from "./focus.js";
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

/** What a small screen offers at first, since its library is out of sight. */
const STARTERS = ["glider", "gosper-glider-gun", "pulsar", "r-pentomino"];

const list = element("patterns", HTMLUListElement);
const search = element("search", HTMLInputElement);
/** @type {Map<string, HTMLLIElement>} */
const items = new Map();

/**
 * @param {"openBuiltIn" | "openFirst" | "pick"} action
 * @param {{ id: string } | { text: string }} which
 */
function choose(action, which) {
  chooseTool("move");
  request(null, action, which);
  if (action !== "openBuiltIn") focusBoard();
  element("game", HTMLElement).scrollIntoView({ block: "start" });
}

/**
 * @param {Entry} entry
 * @param {Uint8Array} squares
 */
function thumbnail({ columns }, squares) {
  const canvas = make("canvas", {});
  paintSquares(canvas, columns, squares, "thumbnail");
  return canvas;
}

/**
 * @param {Entry} entry
 * @param {HTMLCanvasElement} picture
 */
const starter = ({ id, name }, picture) =>
  make("button", { onclick: () => choose("openBuiltIn", { id }) }, picture, new Text(name));

/**
 * @param {Entry} entry
 * @param {HTMLCanvasElement} picture
 */
function item({ id, name, kind, author, story }, picture) {
  const open = make(
    "button",
    { className: "open", title: author ?? "", onclick: () => choose("openBuiltIn", { id }) },
    picture,
    make("strong", { textContent: name }),
    make("small", { textContent: kind, className: "kind" }),
    make("small", { textContent: story }),
  );
  const add = make("button", {
    textContent: "Add",
    title: `Add ${name} to the board`,
    onclick: () => choose("pick", { id }),
  });
  add.setAttribute("aria-label", add.title);
  return make("li", {}, open, add);
}

/**
 * Tab reaches one button of the list, and the arrows reach the others.
 * @param {EventTarget | null} chosen
 */
function makeTheTabStop(chosen) {
  for (const button of list.querySelectorAll("button")) button.tabIndex = button === chosen ? 0 : -1;
}

/** @param {KeyboardEvent} event */
function moveInTheList(event) {
  const buttons = Array.from(list.querySelectorAll("button"));
  const at = buttons.findIndex((button) => button === event.target);
  // Each pattern has a row of two buttons.
  const column = at % 2;
  const next = {
    ArrowUp: at - 2,
    ArrowDown: at + 2,
    ArrowLeft: at - column,
    ArrowRight: at - column + 1,
    Home: column,
    End: buttons.length - 2 + column,
  }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  (next < 0 ? search : buttons[next])?.focus();
}

export function askForLibrary() {
  if (items.size === 0) send("library");
  send("search", { text: search.value });
}

onReply("library", ({ entries }, thumbnails) => {
  const starters = [];
  let start = 0;
  for (const entry of entries) {
    const end = start + entry.columns * entry.rows;
    const squares = thumbnails.subarray(start, end);
    items.set(entry.id, item(entry, thumbnail(entry, squares)));
    if (STARTERS.includes(entry.id)) starters.push(starter(entry, thumbnail(entry, squares)));
    start = end;
  }
  element("starters", HTMLElement).replaceChildren(...starters);
});
onReply("found", ({ ids }) => {
  list.replaceChildren(...ids.flatMap((id) => items.get(id) ?? []));
  makeTheTabStop(list.querySelector("button"));
  show("no-patterns", ids.length === 0);
});
on("search", "input", askForLibrary);
on("search", "keydown", (event) => {
  if (event.key === "ArrowDown") list.querySelector("button")?.focus();
  else if (event.key === "Enter") choose("openFirst", { text: search.value });
  else return;
  event.preventDefault();
});
on("patterns", "keydown", moveInTheList);
on("patterns", "focusin", ({ target }) => target !== list && makeTheTabStop(target));
