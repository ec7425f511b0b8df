// The populations that were counted. A line joins only generations that follow one another.

import { blankContext, colour, element, formatted, setText } from "./dom.js";

/**
 * @typedef {object} Chart
 * @property {[string, string]} generations The first and the last.
 * @property {string} highest
 * @property {boolean} isComplete Whether every generation between those was counted.
 * @property {boolean} lacksTheStart Whether earlier generations were forgotten, or never seen.
 * @property {{ x: number, low: number, high: number, joins: boolean }[]} columns From 0 to `FULL` each way.
 */

const FULL = 1000;
const INSET = 2;
const DOT = 3;

const canvas = element("chart", HTMLCanvasElement);

/** @param {Chart} chart */
export function drawChart({ generations: [first, last], highest, isComplete, lacksTheStart, columns }) {
  const range = lacksTheStart ? ` since generation ${formatted(first)}` : "";
  setText("peak", `${isComplete ? "peak" : "highest counted"} ${formatted(highest)}${range}`);
  setText("chart-first", formatted(first));
  setText("chart-last", first === last ? "" : formatted(last));

  const context = blankContext(canvas);
  const across = (/** @type {number} */ x) => INSET + ((canvas.clientWidth - 2 * INSET) * x) / FULL;
  const down = (/** @type {number} */ y) => INSET + (canvas.clientHeight - 2 * INSET) * (1 - y / FULL);
  Object.assign(context, { strokeStyle: colour("accent"), fillStyle: colour("accent"), lineJoin: "round" });
  context.lineWidth = 1.5;
  context.beginPath();
  columns.forEach(({ x, low, high, joins }, index) => {
    if (joins) context.lineTo(across(x), down(low));
    else context.moveTo(across(x), down(low));
    context.lineTo(across(x), down(high));
    const isAlone = !joins && !columns[index + 1]?.joins;
    if (isAlone) context.fillRect(across(x) - DOT / 2, down(high) - DOT / 2, DOT, DOT);
  });
  context.stroke();
}
