// What a drag on the board does, and the buttons that act on a selection.

import { copySelection } from "./clipboard.js";
import { latestFrame, send } from "./connection.js";
import { element, make, on, show } from "./dom.js";
import { expectNoticeAt, request } from "./notices.js";

/** @typedef {"move" | "draw" | "erase" | "select"} Tool */

/** @type {Tool[]} */
const TOOLS = ["move", "draw", "erase", "select"];
/** @type {Tool} */
let tool = "move";

export const chosenTool = () => tool;
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {Tool} choice */
export function chooseTool(choice) {
  tool = choice;
  for (const each of TOOLS) element(`tool-${each}`, HTMLElement).setAttribute("aria-pressed", String(each === tool));
  element("board", HTMLElement).dataset.tool = tool;
  show("selecting", tool === "select");
  if (tool !== "select" && latestFrame()?.selection) send("deselect");
}

const pen = element("pen", HTMLSelectElement);

/** @param {import("./connection.js").Frame} frame */
export function showPen({ states, pen: chosen }) {
  show("pen", states.length > 1);
  const labels = states.map(({ label }) => label);
  if (String(labels) !== String(Array.from(pen.options, ({ textContent }) => textContent))) {
    pen.replaceChildren(...labels.map((textContent) => make("option", { textContent })));
  }
  pen.selectedIndex = chosen - 1;
  pen.style.borderLeft = `12px solid rgb(${states[chosen - 1]?.colour ?? [0, 0, 0]})`;
}

on("pen", "change", () => {
  send("pen", { state: pen.selectedIndex + 1 });
  if (tool !== "select") chooseTool("draw");
});
for (const each of TOOLS) {
  on(`tool-${each}`, "click", () => {
    expectNoticeAt(null);
    if (latestFrame()?.isHolding) send("putAway");
    chooseTool(each);
  });
}
on("copy", "click", () => copySelection("copy"));
on("cut", "click", () => copySelection("cut"));
on("fill-at-random", "click", () => request(null, "fillAtRandom", { seed: randomSeed() }));
