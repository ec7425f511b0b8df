// Draws a frame. The server has already decided what each square shows.

import { blankContext, colour } from "./dom.js";

const ALIVE = 254;
const HELD = 255;
const SMALLEST_CELL_WITH_LINES = 8;

const picture = new OffscreenCanvas(1, 1);
let image = new ImageData(1, 1);

/** One pixel for each byte that a square can have. */
function palette() {
  const channels = (/** @type {string} */ name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16));
  const [alive, bytes] = [channels("accent"), new Uint8ClampedArray(4 * 256)];
  for (let shade = 0; shade <= ALIVE; shade++) bytes.set([...alive, (255 * shade) / ALIVE], 4 * shade);
  bytes.set([...channels("held"), 255], 4 * HELD);
  return new Uint32Array(bytes.buffer);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./connection.js").Frame} frame
 * @param {Uint8Array} squares
 */
export function drawBoard(canvas, { columns, corner, side, space }, squares) {
  const context = blankContext(canvas);
  const [width, height, rows] = [canvas.clientWidth, canvas.clientHeight, squares.length / columns];
  const [x, y] = corner.map(Math.round);
  const [[left, top], [right, bottom]] = space.map((pixel) => pixel.map(Math.round));

  if (image.width !== columns || image.height !== rows) {
    image = new ImageData(columns, rows);
    Object.assign(picture, { width: columns, height: rows });
  }
  const [pixels, colours] = [new Uint32Array(image.data.buffer), palette()];
  for (let index = 0; index < squares.length; index++) pixels[index] = colours[squares[index]];
  picture.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, x, y, columns * side, rows * side);

  if (side >= SMALLEST_CELL_WITH_LINES) {
    context.fillStyle = colour("grid");
    for (let column = 0; column <= columns; column++) context.fillRect(x + column * side, 0, 1, height);
    for (let row = 0; row <= rows; row++) context.fillRect(0, y + row * side, width, 1);
  }

  context.fillStyle = colour("outside");
  if (left > 0) context.fillRect(0, 0, left, height);
  if (top > 0) context.fillRect(0, 0, width, top);
  if (right < width) context.fillRect(right, 0, width - right, height);
  if (bottom < height) context.fillRect(0, bottom, width, height - bottom);

  // The keyboard acts on the middle cell.
  if (canvas.matches(":focus-visible")) {
    const start = (/** @type {number} */ first, /** @type {number} */ length) =>
      first + Math.floor((length / 2 - first) / side) * side;
    context.strokeStyle = colour("held");
    context.strokeRect(start(corner[0], width) - 1, start(corner[1], height) - 1, side + 3, side + 3);
  }
}
