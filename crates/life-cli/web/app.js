// Joins the page's controls to actions, and frames to what the page shows. Life itself runs in the server.

import { drawBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { listen, send } from "./connection.js";
import { announce, element, formatted, setText, show } from "./dom.js";
import { download, listenForFiles } from "./files.js";
import { listenToKeys, listenToPointers, middleOf } from "./gestures.js";
import { fillLibrary } from "./library.js";

/** @typedef {import("./connection.js").Frame} Frame */

const board = element("board", HTMLCanvasElement);
const [ruleForm, gridForm] = ["rule", "grid"].map((id) => element(id, HTMLFormElement));

/** @type {Frame | undefined} */
let latest;
let farewell = "The server has stopped. Start life serve again, and reload this page.";

/**
 * @param {Frame} frame
 * @param {Uint8Array} squares
 */
function showFrame(frame, squares) {
  drawBoard(board, frame, squares);
  drawChart(element("chart", HTMLCanvasElement), frame);
  const [generation, population] = [frame.generation, frame.population].map(formatted);
  const scale = frame.zoom > 0 ? `, 1:${frame.zoom > 12 ? `2^${frame.zoom}` : 2 ** frame.zoom}` : "";
  setText("generation", generation);
  setText("population", population);
  setText("brief", `Generation ${generation}, population ${population}`);
  setText("where", `at ${frame.centre.map((at) => (at.length > 13 ? Number(at).toExponential(2) : at))}${scale}`);
  setText("run", frame.isRunning ? "Pause" : "Run");
  setText("speed-text", frame.speed);
  setText("name", frame.name ?? "About");
  setText("comments", frame.comments.join("\n"));
  element("speed", HTMLInputElement).ariaValueText = frame.speed;
  element("follow", HTMLButtonElement).ariaPressed = String(frame.follows);
  show("about", frame.name !== null || frame.comments.length > 0);
  show("placing", frame.isHolding);
  show("welcome", frame.population === "0" && frame.generation === "0" && !frame.isHolding);
  show("jumping", frame.progress !== null);
  if (frame.progress) {
    setText("jump-text", `Generation ${frame.progress.map(formatted).join(" of ")}`);
    element("jump", HTMLProgressElement).value = Number(frame.progress[0]) / (Number(frame.progress[1]) || 1);
  }
  // Only a change may overwrite these, since the user may be typing in them.
  if (frame.rule !== latest?.rule) ruleForm.text.value = frame.rule;
  if (frame.grid !== latest?.grid) showGrid(frame.grid);
  latest = frame;
}

/** @param {string} suffix */
function showGrid(suffix) {
  const [, letter, width, height] = /^([PT])([1-9]\d*),([1-9]\d*)$/.exec(suffix) ?? [];
  gridForm.kind.lastElementChild.textContent = `:${suffix}`;
  gridForm.kind.value = { P: "grid", T: "torus" }[letter] ?? (suffix ? "other" : "plane");
  if (letter) gridForm.size.value = `${width}x${height}`;
  gridForm.size.disabled = !letter;
}

/**
 * An action that the user chose on purpose, which puts an old message out of date.
 * @param {string} action
 * @param {object} [details]
 */
function request(action, details) {
  announce("", false);
  send(action, details);
}

/**
 * @param {string} id
 * @param {string} type
 * @param {(event: Event) => void} handle
 */
const on = (id, type, handle) => element(id, HTMLElement).addEventListener(type, handle);

for (const button of document.querySelectorAll("button")) {
  const { do: action, download: format } = button.dataset;
  if (action || format) button.addEventListener("click", () => request(action ?? "download", { format }));
}
for (const [id, action] of Object.entries({ "go-to": "goTo", placing: "placeAt", rule: "rule", grid: "grid" })) {
  on(id, "submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(element(id, HTMLFormElement)));
    if (id === "placing" && !fields.text) request("place", { at: middleOf(board) });
    else if (id !== "grid" || fields.kind) request(action, { size: "", ...fields });
  });
}
on("grid", "input", () => (gridForm.size.disabled = gridForm.kind.value === "plane"));
on("run", "click", () => request(latest?.isRunning ? "pause" : "run"));
on("follow", "click", () => request("follow", { on: !latest?.follows }));
on("zoom-in", "click", () => request("zoom", { out: -1, at: middleOf(board) }));
on("zoom-out", "click", () => request("zoom", { out: 1, at: middleOf(board) }));
on("speed", "input", () => request("speed", { level: element("speed", HTMLInputElement).valueAsNumber }));
on("dismiss", "click", () => announce("", false));
on("board", "pointerdown", () => announce("", false));

const redraw = () => send("resize", { size: [board.clientWidth, board.clientHeight] });
new ResizeObserver(redraw).observe(board);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
on("board", "focus", redraw);
on("board", "blur", redraw);

const tool = () => /** @type {HTMLInputElement} */ (document.querySelector("#tools :checked")).value;
listenToPointers(board, () => (latest?.isHolding ? "place" : tool()));
listenToKeys(board, () => latest);
listenForFiles(() => latest?.mostFileBytes ?? Infinity);
fillLibrary((id) => {
  request("pick", { id });
  board.focus();
  board.scrollIntoView({ block: "nearest" });
});

listen(
  (head, body) => {
    if (head.kind === "frame") {
      requestAnimationFrame(() => {
        // Asking first lets the server work while this is drawn.
        send("ready");
        showFrame(head, body);
      });
    } else if (head.kind === "file") download(head.text, body);
    else if (head.kind === "farewell") farewell = head.text;
    else announce(head.text, head.kind === "error");
  },
  () => {
    show("lost", true);
    setText("lost", farewell);
    for (const control of document.querySelectorAll("button, input, select")) control.setAttribute("disabled", "");
  },
);
