// The population of the generations that were shown lately.

import { blankContext, colour, formatted } from "./dom.js";

const MOST_POINTS = 600;
const LABEL_HEIGHT = 16;

/** @type {{ generation: bigint, population: bigint }[]} */
let points = [];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./connection.js").Frame} frame
 */
export function drawChart(canvas, frame) {
  const now = { generation: BigInt(frame.generation), population: BigInt(frame.population) };
  points = [...points.filter((point) => point.generation < now.generation), now].slice(-MOST_POINTS);
  const first = points[0].generation;
  const highest = points.reduce((most, { population }) => (population > most ? population : most), 0n);

  const context = blankContext(canvas);
  const [width, floor] = [canvas.clientWidth, canvas.clientHeight - LABEL_HEIGHT];
  context.font = "11px system-ui, sans-serif";
  context.fillStyle = colour("line");
  context.fillRect(0, floor, width, 1);
  context.fillStyle = colour("faint");
  context.fillText(`peak ${formatted(String(highest))}`, 0, LABEL_HEIGHT - 5);
  context.fillText(formatted(String(first)), 0, floor + LABEL_HEIGHT - 3, width / 2 - 4);
  context.textAlign = "right";
  if (points.length > 1) context.fillText(formatted(frame.generation), width, floor + LABEL_HEIGHT - 3, width / 2 - 4);

  for (const { generation, population } of points) {
    const x = (width * Number(generation - first)) / Number(now.generation - first || 1n);
    context.lineTo(x, floor - ((floor - LABEL_HEIGHT) * Number(population)) / Number(highest || 1n));
  }
  Object.assign(context, { strokeStyle: colour("accent"), lineWidth: 1.5, lineJoin: "round" });
  context.stroke();
  context.lineTo(points.length > 1 ? width : 0, floor);
  context.lineTo(0, floor);
  context.fillStyle = `${colour("accent")}22`;
  context.fill();
}
