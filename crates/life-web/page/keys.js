// The keys, which work wherever the focus is, outside a text field.

import { copySelection } from "./clipboard.js";
import { latestFrame, send } from "./connection.js";
import { element, isTextField, middleOf } from "./dom.js";
import { request } from "./notices.js";
import { chooseTool } from "./tools.js";

/** @typedef {import("./connection.js").Frame} Frame */

/** @type {Record<string, import("./connection.js").Pixel>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = element("board", HTMLCanvasElement);

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length > 1 ? key : key.toLowerCase();
  return ctrlKey || metaKey ? `Ctrl-${shiftKey ? "Shift-" : ""}${name}` : name;
}

/**
 * Whether the control that has the focus needs this key for itself.
 * @param {KeyboardEvent} event
 */
function belongsToItsControl({ target, key, defaultPrevented }) {
  if (defaultPrevented) return true;
  if (isTextField(target) || target instanceof HTMLTextAreaElement) return true;
  if (target instanceof HTMLSelectElement) return key in ARROWS || ["Enter", " ", "Escape"].includes(key);
  if (target instanceof HTMLInputElement) return key in ARROWS;
  if (target instanceof HTMLButtonElement && key === " ") return true;
  if (target === element("comments", HTMLElement) && key in ARROWS) return true;
  return key === "Enter" && target !== board && target !== document.body;
}

/**
 * An arrow moves the selection if there is one, and otherwise the view.
 * @param {Frame} frame
 * @param {KeyboardEvent} event
 */
function move(frame, event) {
  const stride = Math.max(frame.side, frame.zoom < 0 || frame.selection ? 0 : 16) * (event.shiftKey ? 8 : 1);
  const by = ARROWS[event.key].map((sign) => sign * stride);
  if (frame.selection && !frame.isHolding) return send("drag", { from: [0, 0], to: by, continues: event.repeat });
  send("pan", { by });
  send("hover");
}

/**
 * @param {Frame} frame
 * @returns {Record<string, (() => void) | false>}
 */
function bindings(frame) {
  const at = middleOf(board);
  const does =
    (/** @type {string} */ action, details = {}) =>
    () =>
      request(null, action, details);
  const canTurn = frame.isHolding || frame.selection !== null;
  const canCopy = frame.selection !== null && !getSelection()?.toString();
  return {
    " ": does(frame.isRunning || frame.progress ? "pause" : "run"),
    Enter: frame.isHolding ? does("place") : document.activeElement === board && does("toggle", { at }),
    Escape() {
      if (frame.isHolding) return request(null, "putAway");
      for (const action of ["deselect", "pause", "stopIdentifying", "stopFindingParent"]) request(null, action);
    },
    "+": does("zoom", { out: -1, at }),
    "=": does("zoom", { out: -1, at }),
    "-": does("zoom", { out: 1, at }),
    n: does("step"),
    b: does("back"),
    r: canTurn && does("turn", { turn: "clockwise" }),
    f: canTurn ? does("turn", { turn: "leftToRight" }) : does("fit"),
    o: does("follow", { on: !frame.follows }),
    m: () => chooseTool("move"),
    d: () => chooseTool("draw"),
    e: () => chooseTool("erase"),
    s: () => chooseTool("select"),
    Delete: frame.selection !== null && does("erase"),
    Backspace: frame.selection !== null && does("erase"),
    "Ctrl-z": does("undo"),
    "Ctrl-y": does("redo"),
    "Ctrl-Shift-z": does("redo"),
    "Ctrl-c": canCopy && (() => copySelection("copy")),
    "Ctrl-x": canCopy && (() => copySelection("cut")),
    "Ctrl-a"() {
      chooseTool("select");
      request(null, "selectAll");
    },
  };
}

document.addEventListener("keydown", (event) => {
  const frame = latestFrame();
  if (!frame || event.altKey || belongsToItsControl(event)) return;
  // A held Enter must not toggle a cell back and forth.
  if (event.key === "Enter" && event.repeat) return;
  const act = nameOf(event) in ARROWS ? () => move(frame, event) : bindings(frame)[nameOf(event)];
  if (!act) return;
  event.preventDefault();
  act();
});
