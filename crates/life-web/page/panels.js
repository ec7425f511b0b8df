// All that is said of a frame around the board.

import { drawChart } from "./chart.js";
import { element, formatted, setText, show } from "./dom.js";
import { showSettings } from "./settings.js";
import { showPen } from "./tools.js";

/** @typedef {import("./connection.js").Frame} Frame */

/** @param {Frame} frame */
export function showPanels(frame) {
  showNumbers(frame);
  showControls(frame);
  showTurns(frame);
  showCards(frame);
  showSettings(frame);
  showPen(frame);
  drawChart(frame.chart);
  setText("explanation", frame.explanation.join("\n"));
  setText("name", frame.name ?? "About");
  setText("comments", frame.comments.join("\n"));
  show("about", frame.name !== null || frame.comments.length > 0);
}

/** @param {Frame} frame */
function showNumbers({ generation, population, centre, zoom }) {
  setText("generation", formatted(generation));
  setText("population", formatted(population));
  setText("brief", `Generation ${formatted(generation)}, population ${formatted(population)}`);
  const place = centre.map((at) => (at.length > 13 ? Number(at).toExponential(2) : at));
  const scale = zoom > 0 ? `, 1:${zoom > 12 ? `2^${zoom}` : 2 ** zoom}` : "";
  setText("where", `at ${place}${scale}`);
}

/** @param {Frame} frame */
function showControls(frame) {
  setText("run", frame.isRunning ? "Pause" : "Run");
  setText("speed-text", frame.speed);
  element("speed", HTMLElement).setAttribute("aria-valuetext", frame.speed);
  element("follow", HTMLElement).setAttribute("aria-pressed", String(frame.follows));
  element("undo", HTMLButtonElement).disabled = !frame.canUndo;
  element("redo", HTMLButtonElement).disabled = !frame.canRedo;
  element("with-selection", HTMLFieldSetElement).disabled = frame.selection === null;
}

/**
 * Hexagons are drawn as a slanted grid of squares, so their turns and mirrors do not look like those of squares.
 * @param {Frame} frame
 */
function showTurns({ hasHexagons }) {
  const flip = hasHexagons ? "Flip the hexagons" : "Flip";
  for (const id of ["turn-held", "turn"]) setText(id, hasHexagons ? "Turn 60°" : "Turn");
  setText("flip-held", flip);
  element("flip-across", HTMLElement).setAttribute("aria-label", `${flip} left to right`);
  element("flip-down", HTMLElement).setAttribute("aria-label", `${flip} top to bottom`);
  show("hexagons", hasHexagons);
}

/** @param {Frame} frame */
function showCards(frame) {
  show("placing", frame.isHolding);
  show("welcome", frame.isBlank && !frame.isHolding && !frame.selection);
  show("out-of-view", frame.isOutOfView && !frame.isHolding && !frame.follows && !frame.selection);
  show("identifying", frame.isIdentifying);
  show("jumping", frame.progress !== null);
  if (frame.progress) {
    const [reached, target] = frame.progress;
    setText("jump-text", `Generation ${formatted(reached)} of ${formatted(target)}`);
    element("jump", HTMLProgressElement).value = Number(reached) / (Number(target) || 1);
  }
}
