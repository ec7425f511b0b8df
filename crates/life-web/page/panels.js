// All that is said of a frame around the board.

import { drawChart } from "./chart.js";
import { onReply } from "./connection.js";
import { element, formatted, make, setText, show } from "./dom.js";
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
  showAnswer(frame);
  showColours(frame);
}

onReply("about", ({ name }, comments) => {
  setText("name", name ?? "About");
  setText("comments", new TextDecoder().decode(comments).trimEnd());
  show("about", name !== null || comments.length > 0);
});

/** @param {Frame} frame */
function showAnswer({ answer, ending }) {
  setText("answer-lead", answer?.lead ?? "");
  setText("answer-more", answer?.more.join("\n") ?? "");
  setText("ending", ending ? `This run ${ending}.` : "");
}

let shownColours = "";

/** @param {Frame} frame */
function showColours({ states, background }) {
  const wanted = JSON.stringify([states, background]);
  if (wanted === shownColours) return;
  shownColours = wanted;
  const items = states.map(({ label, colour }) => {
    const swatch = make("span", { className: "swatch" });
    Object.assign(swatch.style, { background: `rgb(${colour})`, borderColor: `rgb(${background})` });
    return make("li", {}, swatch, new Text(label));
  });
  element("colours", HTMLUListElement).replaceChildren(...items);
  show("colours", states.length > 1);
}

/** @param {Frame} frame */
function showNumbers({ generation, population, ending, centre, zoom }) {
  setText("generation", formatted(generation));
  setText("population", formatted(population));
  setText(
    "brief",
    `Generation ${formatted(generation)}, population ${formatted(population)}${ending ? ` (${ending})` : ""}`,
  );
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
  if (!frame.isHolding) element("placing", HTMLFormElement).reset();
  show("welcome", frame.isBlank && !frame.isHolding && !frame.selection);
  show("out-of-view", frame.isOutOfView && !frame.isHolding && !frame.follows && !frame.selection);
  show("identifying", frame.isIdentifying);
  show("finding-parent", frame.isFindingParent);
  show("jumping", frame.progress !== null);
  if (frame.progress) {
    const [reached, target] = frame.progress;
    setText("jump-text", `Generation ${formatted(reached)} of ${formatted(target)}`);
    element("jump", HTMLProgressElement).value = Number(reached) / (Number(target) || 1);
  }
}
