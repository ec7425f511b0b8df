// Joins the page's controls to actions, and replies to what the page shows. Life itself runs elsewhere: in
// `life serve`, or in a worker.

import "./focus.js";
import "./gestures.js";
import "./keys.js";

import { drawBoard } from "./board.js";
import { latestFrame, onReply, send, stayConnected } from "./connection.js";
import { element, middleOf, on, setText, show } from "./dom.js";
import { readingButton } from "./files.js";
import { askForLibrary } from "./library.js";
import { offerLink } from "./links.js";
import { announce, request } from "./notices.js";
import { showPanels } from "./panels.js";
import { chooseTool, randomSeed } from "./tools.js";
import { hasLostChanges, keptInWords, keptSpeed, recall, resume, resumeView } from "./work.js";

element("unstarted", HTMLElement).remove();

const board = element("board", HTMLCanvasElement);
const speed = element("speed", HTMLInputElement);
let isLost = false;
/** What the user must be told when the game is back. */
let afterwards = "";

const sendSize = () => send("resize", { size: [board.clientWidth, board.clientHeight] });

function greet() {
  resume();
  sendSize();
  resumeView();
  send("speed", { level: speed.valueAsNumber });
  offerLink();
  askForLibrary();
}

/**
 * Without a game only the downloads work.
 * @param {import("./transport.js").Loss | undefined} news Nothing, when the game is back.
 */
function showLoss(news) {
  show("lost", !!news);
  setText("lost", news?.cure ? `${news.reason} ${keptInWords()} ${news.cure}` : (news?.reason ?? ""));
  for (const part of document.querySelectorAll(".needs-game")) part.toggleAttribute("inert", !!news);
  if (!news && afterwards) announce(afterwards, { isError: true });
  if (!news) afterwards = "";
  else
    afterwards ||= [news.afterwards, (news.afterwards || hasLostChanges()) && keptInWords()].filter(Boolean).join(" ");
  isLost = !!news;
}

onReply("frame", (frame, squares) => {
  if (isLost) showLoss(undefined);
  requestAnimationFrame(() => {
    // Asking first lets the game work while this is drawn.
    send("ready");
    drawBoard(frame, squares);
    showPanels(frame);
  });
});
onReply("note", ({ text }) => announce(text));
onReply("error", ({ text, readings }) => announce(text, { isError: true, extras: readings.map(readingButton) }));

for (const button of document.querySelectorAll("button")) {
  const { do: action, turn } = button.dataset;
  if (action) button.addEventListener("click", () => request(button, action, { turn }));
}
on("run", "click", () => request(null, latestFrame()?.isRunning ? "pause" : "run"));
on("follow", "click", () => request(null, "follow", { on: !latestFrame()?.follows }));
on("zoom-in", "click", () => request(null, "zoom", { out: -1, at: middleOf(board) }));
on("zoom-out", "click", () => request(null, "zoom", { out: 1, at: middleOf(board) }));
on("speed", "input", () => request(null, "speed", { level: speed.valueAsNumber }));
on("random", "click", () => {
  chooseTool("move");
  request(null, "random", { seed: randomSeed() });
});
on("go-to", "submit", (event) => {
  event.preventDefault();
  request(null, "goTo", { text: element("go-to", HTMLFormElement).text.value });
});
on("placing", "submit", (event) => {
  event.preventDefault();
  const form = element("placing", HTMLFormElement);
  request(null, form.text.value.trim() ? "placeAt" : "place", { text: form.text.value });
});

new ResizeObserver(sendSize).observe(board);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", sendSize);
on("board", "focus", sendSize);
on("board", "blur", sendSize);

chooseTool("move");
await recall();
speed.valueAsNumber = keptSpeed() ?? speed.valueAsNumber;
stayConnected(greet, showLoss);
