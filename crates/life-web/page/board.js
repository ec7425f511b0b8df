// Draws a frame. The game has already decided what each square shows.

import { blankContext, colour, element } from "./dom.js";

/** @typedef {import("./connection.js").Frame} Frame */

const ALIVE = 254;
const HELD = 255;
const SMALLEST_CELL_WITH_LINES = 8;
/** A rule with states has the same background in both themes. */
const LINES_AMONG_STATES = "#80808030";

const board = element("board", HTMLCanvasElement);
const picture = document.createElement("canvas");
let image = new ImageData(1, 1);

/**
 * One pixel for each byte that a square can have.
 * @param {string} ink The name of the live cells' colour.
 * @param {Frame} [frame]
 */
function palette(ink, frame) {
  const channels = (/** @type {string} */ name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16));
  const alive = channels(ink);
  const bytes = new Uint8ClampedArray(4 * 256);
  for (let shade = 0; shade <= ALIVE; shade++) bytes.set([...alive, (255 * shade) / ALIVE], 4 * shade);
  if (frame?.background) {
    frame.states.forEach(({ colour }, index) => bytes.set([...colour, 255], 4 * (index + 1)));
    bytes.set([...frame.background, 255]);
  }
  bytes.set([...channels("held"), 255], 4 * HELD);
  return new Uint32Array(bytes.buffer);
}

/**
 * Gives `canvas` a pixel for each square.
 * @param {HTMLCanvasElement} canvas
 * @param {number} columns
 * @param {Uint8Array} squares
 * @param {string} ink
 * @param {Frame} [frame]
 */
export function paintSquares(canvas, columns, squares, ink, frame) {
  const rows = squares.length / columns;
  if (image.width !== columns || image.height !== rows) image = new ImageData(columns, rows);
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  const pixels = new Uint32Array(image.data.buffer);
  const colours = palette(ink, frame);
  for (let index = 0; index < squares.length; index++) pixels[index] = colours[squares[index]];
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {Frame} frame
 * @param {Uint8Array} squares
 */
export function drawBoard(frame, squares) {
  const { columns, corner, side } = frame;
  const context = blankContext(board);
  const rows = squares.length / columns;
  const [x, y] = corner.map(Math.round);

  paintSquares(picture, columns, squares, "accent", frame);
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, x, y, columns * side, rows * side);
  if (side >= SMALLEST_CELL_WITH_LINES) {
    context.fillStyle = frame.background ? LINES_AMONG_STATES : colour("grid");
    for (let column = 0; column <= columns; column++) context.fillRect(x + column * side, 0, 1, board.clientHeight);
    for (let row = 0; row <= rows; row++) context.fillRect(0, y + row * side, board.clientWidth, 1);
  }
  shadeOutside(context, frame.space);
  if (frame.selection) markSelection(context, frame.selection);
  else if (board.matches(":focus-visible")) markMiddleCell(context, frame);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame["space"]} space
 */
function shadeOutside(context, space) {
  const { clientWidth: width, clientHeight: height } = board;
  const [[left, top], [right, bottom]] = space.map((pixel) => pixel.map(Math.round));
  context.fillStyle = colour("outside");
  if (left > 0) context.fillRect(0, 0, left, height);
  if (top > 0) context.fillRect(0, 0, width, top);
  if (right < width) context.fillRect(right, 0, width - right, height);
  if (bottom < height) context.fillRect(0, bottom, width, height - bottom);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame["space"]} corners
 */
function markSelection(context, corners) {
  const [[left, top], [right, bottom]] = corners.map((pixel) => pixel.map(Math.round));
  context.fillStyle = `${colour("selected")}33`;
  context.fillRect(left, top, right - left, bottom - top);
  context.strokeStyle = colour("selected");
  context.strokeRect(left + 0.5, top + 0.5, right - left, bottom - top);
}

/**
 * Enter acts on that cell.
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 */
function markMiddleCell(context, { corner, side }) {
  const [left, top] = [board.clientWidth, board.clientHeight].map(
    (length, axis) => corner[axis] + Math.floor((length / 2 - corner[axis]) / side) * side,
  );
  context.strokeStyle = colour("held");
  context.strokeRect(left - 1, top - 1, side + 3, side + 3);
}
