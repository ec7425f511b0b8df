// Mouse, touch and keys on the board.

import { send } from "./connection.js";

/** @typedef {import("./connection.js").Pixel} Pixel */

/** A press that moves fewer pixels than this is a click. */
const SLOP = 5;
/** The wheel's movement, and the change in a pinch's width, that double or halve the scale. */
const WHEEL_STEP = 60;
const PINCH_STEP = 1.6;

/** @type {Record<string, Pixel>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Pixel} a
 * @param {Pixel} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Pixel}
 */
export const middleOf = (canvas) => [canvas.clientWidth / 2, canvas.clientHeight / 2];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => string} tool What a drag does: `move`, `draw`, `erase` or `place`.
 */
export function listenToPointers(canvas, tool) {
  /** @type {Map<number, Pixel>} */
  const pressed = new Map();
  let [hasMoved, hasDrawn, pinchWidth, wheel] = [false, false, 0, 0];
  const pixelOf = (/** @type {MouseEvent} */ event) => /** @type {Pixel} */ ([event.offsetX, event.offsetY]);
  const isBrush = () => tool() === "draw" || tool() === "erase";
  const paint = (/** @type {Pixel} */ from, /** @type {Pixel} */ to) => {
    send("draw", { from, to, alive: tool() === "draw", continues: hasDrawn });
    hasDrawn = true;
  };

  function pinch() {
    const [a, b] = pressed.values();
    const growth = distance(a, b) / pinchWidth;
    if (growth < PINCH_STEP && growth > 1 / PINCH_STEP) return;
    pinchWidth = distance(a, b);
    send("zoom", { out: growth > 1 ? -1 : 1, at: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2] });
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    const [a, b = a] = pressed.values();
    [hasMoved, hasDrawn, pinchWidth] = [pressed.size > 1 || event.button !== 0, false, distance(a, b)];
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from && tool() === "place") send("hover", { at: to });
    if (!from || (!hasMoved && distance(from, to) < SLOP)) return;
    pressed.set(event.pointerId, to);
    const paints = isBrush() && event.buttons === 1 && pinchWidth === 0;
    hasMoved = true;
    if (paints) return paint(from, to);
    send("pan", { by: [0, 1].map((axis) => (from[axis] - to[axis]) / pressed.size) });
    if (pressed.size === 2) pinch();
  });

  canvas.addEventListener("pointerup", (event) => {
    const at = pixelOf(event);
    if (!pressed.delete(event.pointerId) || hasMoved) return;
    if (isBrush()) paint(at, at);
    else send(tool() === "place" ? "place" : "toggle", { at });
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    wheel += event.deltaY * (event.ctrlKey ? 3 : 1);
    if (Math.abs(wheel) < WHEEL_STEP) return;
    send("zoom", { out: Math.sign(wheel), at: pixelOf(event) });
    wheel = 0;
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => import("./connection.js").Frame | undefined} latest
 */
export function listenToKeys(canvas, latest) {
  canvas.addEventListener("keydown", (event) => {
    const [frame, at] = [latest(), middleOf(canvas)];
    if (!frame || event.altKey) return;
    const stride = Math.max(frame.side, frame.zoom < 0 ? 0 : 16) * (event.shiftKey ? 8 : 1);
    /** @type {Record<string, [string, object?]>} */
    const actions = {
      " ": [frame.isRunning ? "pause" : "run"],
      Enter: [frame.isHolding ? "place" : "toggle", { at }],
      Escape: [frame.isHolding ? "putAway" : "pause"],
      "+": ["zoom", { out: -1, at }],
      "=": ["zoom", { out: -1, at }],
      "-": ["zoom", { out: 1, at }],
      n: ["step"],
      b: ["back"],
      r: ["turn"],
      f: [frame.isHolding ? "flip" : "fit"],
      "Ctrl-z": ["undo"],
    };
    const key =
      (event.ctrlKey || event.metaKey ? "Ctrl-" : "") + (event.key.length > 1 ? event.key : event.key.toLowerCase());
    if (key in ARROWS) {
      send("pan", { by: ARROWS[key].map((sign) => sign * stride) });
      send("hover", { at });
    } else if (key in actions) {
      send(...actions[key]);
    } else {
      return;
    }
    event.preventDefault();
  });
}
