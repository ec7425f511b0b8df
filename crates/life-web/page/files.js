// Patterns in, by picker, drop or paste, and files out.

import { holdsOurCopy } from "./clipboard.js";
import { isConnected, latestFrame, onReply, sendFile } from "./connection.js";
import { element, isTextField, make, on } from "./dom.js";
import { announce, expectNoticeAt, gatherNotices, request } from "./notices.js";
import { chooseTool } from "./tools.js";
import { isAllKept, keptInWords, keptWork } from "./work.js";

/** @type {(readAs: string) => void} */
let readAgain = () => {};

/**
 * A button that sends the last pattern again, to be read in this way.
 * @param {string} reading
 */
export const readingButton = (reading) =>
  make("button", { textContent: `Read as ${reading}`, onclick: () => readAgain(reading) });

/**
 * @param {"openFile" | "paste"} action
 * @param {string} name
 * @param {Blob} content
 * @param {string} [readAs]
 */
function bringIn(action, name, content, readAs) {
  const mostBytes = latestFrame()?.mostFileBytes ?? Infinity;
  if (content.size > mostBytes) {
    return announce(`${name} is past the page's limit of ${mostBytes / 1e6} MB`, { isError: true });
  }
  if (action === "openFile" || latestFrame()?.isBlank) chooseTool("move");
  readAgain = (reading) => {
    expectNoticeAt(null);
    bringIn(action, name, content, reading);
  };
  return sendFile(action, { name, readAs }, content).catch(() => announce(`cannot read ${name}`, { isError: true }));
}

/**
 * Rule files go first, so that the pattern finds its rule.
 * @param {FileList} files
 */
async function openFiles([...files]) {
  gatherNotices();
  const rules = files.filter(({ name }) => /\.(rule|table|tree)$/i.test(name));
  const [pattern, ...others] = files.filter((file) => !rules.includes(file));
  for (const file of pattern ? [...rules, pattern] : rules) await bringIn("openFile", file.name, file);
  const leftOut = others.map(({ name }) => name).join(", ");
  if (leftOut) announce(`One pattern opens at a time, so ${leftOut} ${others.length > 1 ? "were" : "was"} left out.`);
}

/** @param {string} text With none, the game pastes what it last copied. */
function paste(text) {
  expectNoticeAt(null);
  bringIn("paste", "That text", new Blob([text]));
}

/** @param {DataTransfer | null} data */
function receive(data) {
  if (data?.files.length) openFiles(data.files);
  else paste(holdsOurCopy() ? (data?.getData("text/plain") ?? "") : "");
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * With no game to ask, the cells come from the work that was kept, and the picture from the screen.
 * @param {string} format
 */
function downloadKept(format) {
  if (format === "png") {
    return element("board", HTMLCanvasElement).toBlob((picture) => picture && download("board.png", picture));
  }
  const text = JSON.parse(keptWork() ?? "{}")[format];
  if (!text) return announce("This board was too large to keep in that format.", { isError: true });
  download(`board.${format}`, text);
  if (!isAllKept()) announce(`The download has what was kept. ${keptInWords()}`);
}

const picker = element("file", HTMLInputElement);
on("open", "click", () => picker.click());
on("file", "change", () => {
  if (picker.files) openFiles(picker.files);
  picker.value = "";
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});
document.addEventListener("paste", (event) => isTextField(event.target) || receive(event.clipboardData));
on("paste", "click", async () => {
  const read = async () => (holdsOurCopy() ? navigator.clipboard.readText() : "");
  paste(await read().catch(() => ""));
});

onReply("file", ({ name }, content) => download(name, content));
for (const button of document.querySelectorAll("button")) {
  const format = button.dataset.download;
  if (!format) continue;
  button.addEventListener("click", () =>
    isConnected() ? request(null, "download", { format }) : downloadKept(format),
  );
}
