// Mouse and touch on the board. Only a tool that the user has chosen changes cells.

import { latestFrame, send } from "./connection.js";
import { element, on } from "./dom.js";
import { expectNoticeAt } from "./notices.js";
import { chosenTool } from "./tools.js";

/** @typedef {import("./connection.js").Pixel} Pixel */
/** @typedef {import("./tools.js").Tool | "place" | "drag"} Purpose */

/** A press that moves fewer pixels than this is a click. */
const SLOP = 5;
/** A shorter drag does not end Follow. The first finger of a pinch slips before the second lands. */
const SLOP_WHILE_FOLLOWING = 30;
/** The wheel's movement, and the change in a pinch's width, that double or halve the scale. */
const WHEEL_STEP = 60;
const PINCH_STEP = 1.6;
/** For this many milliseconds after placing, a click is the second half of a double click. */
const DOUBLE_CLICK = 500;

const board = element("board", HTMLCanvasElement);
/** @type {Map<number, Pixel>} */
const pressed = new Map();
/** @type {{ purpose: Purpose, start: Pixel, hasMoved: boolean, isPinch: boolean }} */
let gesture = { purpose: "move", start: [0, 0], hasMoved: false, isPinch: false };
let pinchWidth = 0;
let wheel = 0;
let placedAt = -Infinity;

/**
 * @param {Pixel} first
 * @param {Pixel} second
 */
const distance = (first, second) => Math.hypot(first[0] - second[0], first[1] - second[1]);

/**
 * @param {MouseEvent} event
 * @returns {Pixel}
 */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/** @param {Event} event */
const followsPlacing = (event) => event.timeStamp - placedAt < DOUBLE_CLICK;

/** @param {Pixel} at */
function isSelected(at) {
  const corners = latestFrame()?.selection;
  return !!corners && [0, 1].every((axis) => corners[0][axis] <= at[axis] && at[axis] < corners[1][axis]);
}

/**
 * @param {PointerEvent} event
 * @returns {Purpose}
 */
function purposeOf(event) {
  if (pressed.size > 1 || event.button !== 0) return "move";
  if (latestFrame()?.isHolding) return "place";
  return chosenTool() === "select" && isSelected(pixelOf(event)) ? "drag" : chosenTool();
}

function pinch() {
  const [first, second] = pressed.values();
  const growth = distance(first, second) / pinchWidth;
  if (growth < PINCH_STEP && growth > 1 / PINCH_STEP) return;
  pinchWidth = distance(first, second);
  send("zoom", { out: growth > 1 ? -1 : 1, at: [0, 1].map((axis) => (first[axis] + second[axis]) / 2) });
}

/**
 * @param {Pixel} from
 * @param {Pixel} to
 */
function drag(from, to) {
  const { purpose, start, hasMoved: continues } = gesture;
  if (purpose === "draw" || purpose === "erase") send("draw", { from, to, alive: purpose === "draw", continues });
  else if (purpose === "select") send("select", { from: start, to });
  else if (purpose === "drag") send("drag", { from, to, continues });
  else if (!(gesture.isPinch && latestFrame()?.follows))
    send("pan", { by: [0, 1].map((axis) => (from[axis] - to[axis]) / pressed.size) });
  if (pressed.size === 2) pinch();
}

/** @param {PointerEvent} event */
function click(event) {
  const at = pixelOf(event);
  if (followsPlacing(event)) return;
  if (gesture.purpose === "draw") send("toggle", { at });
  if (gesture.purpose === "erase") send("draw", { from: at, to: at, alive: false, continues: false });
  if (gesture.purpose === "select") send("deselect");
  if (gesture.purpose === "place") {
    send("place", { at });
    placedAt = event.timeStamp;
  }
}

on("board", "pointerdown", (event) => {
  expectNoticeAt(null);
  board.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, pixelOf(event));
  const [first, second = first] = pressed.values();
  pinchWidth = distance(first, second);
  gesture = { purpose: purposeOf(event), start: pixelOf(event), hasMoved: false, isPinch: pressed.size > 1 };
});

on("board", "pointermove", (event) => {
  const from = pressed.get(event.pointerId);
  const to = pixelOf(event);
  if (!from && latestFrame()?.isHolding) send("hover", { at: to });
  const wouldEndFollow = gesture.purpose === "move" && !gesture.isPinch && latestFrame()?.follows;
  if (!from || (!gesture.hasMoved && distance(from, to) < (wouldEndFollow ? SLOP_WHILE_FOLLOWING : SLOP))) return;
  pressed.set(event.pointerId, to);
  drag(from, to);
  gesture.hasMoved = true;
});

on("board", "pointerup", (event) => {
  if (pressed.delete(event.pointerId) && !gesture.hasMoved) click(event);
});
on("board", "pointercancel", (event) => pressed.delete(event.pointerId));
on("board", "pointerleave", () => latestFrame()?.isHolding && send("hover"));

on("board", "dblclick", (event) => {
  if (chosenTool() === "move" && !followsPlacing(event)) send("zoom", { out: -1, at: pixelOf(event) });
});

on("board", "wheel", (event) => {
  event.preventDefault();
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
  wheel += event.deltaY * (event.ctrlKey ? 3 : 1);
  if (Math.abs(wheel) < WHEEL_STEP) return;
  send("zoom", { out: Math.sign(wheel), at: pixelOf(event) });
  wheel = 0;
});
