// Text for the system's clipboard.

import { nextReply } from "./connection.js";
import { make } from "./dom.js";
import { announce, request } from "./notices.js";

/** Whether the last copy stayed in the game, because the browser refused it. */
let isCopyPrivate = false;

export const holdsOurCopy = () => !isCopyPrivate;

/**
 * Puts `text` on the clipboard, or else offers it to be copied by hand. Returns whether it is there.
 * Safari lets a copy begin only during the click that asks for it, before the text has come.
 * @param {Promise<string>} text
 * @param {string} success
 */
export async function putOnClipboard(text, success) {
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [written, made] = await Promise.allSettled([write(), blob]);
  // The game has said why there is no text.
  if (made.status === "rejected") return true;
  if (written.status === "fulfilled") {
    announce(success);
    return true;
  }
  const field = make("textarea", { value: await text, readOnly: true, title: "The text to copy" });
  announce("The browser keeps this page from the clipboard, so copy it from here.", { extras: [field] });
  field.select();
  return false;
}

/** @param {"copy" | "cut"} action */
export async function copySelection(action) {
  const text = nextReply("copy").then(({ body }) => new TextDecoder().decode(body));
  request(null, action);
  isCopyPrivate = !(await putOnClipboard(text, "The cells are on the clipboard, as RLE."));
}

addEventListener("copy", () => (isCopyPrivate = false));
addEventListener("blur", () => (isCopyPrivate = false));
