// The one message that is shown. It appears beside the control that was last used, or else over the board.

import { send } from "./connection.js";
import { element, on, setText } from "./dom.js";

const notice = element("notice", HTMLElement);
const overTheBoard = element("overlays", HTMLElement);
/** @type {Element} */
let place = overTheBoard;
/**
 * What has been said since messages began to be gathered, if they are.
 * @type {{ text: string, isError: boolean, extras: Node[] }[] | undefined}
 */
let gathered;

/**
 * @param {string} text
 * @param {{ isError?: boolean, extras?: Node[] }} options `extras` are controls to go with it.
 */
export function announce(text, { isError = false, extras = [] } = {}) {
  if (gathered) {
    gathered.push({ text, isError, extras });
    text = gathered.map((message) => message.text).join("\n");
    isError = gathered.some((message) => message.isError);
    extras = gathered.flatMap((message) => message.extras);
  }
  notice.classList.toggle("alarm", isError);
  // A message that quotes a file has a mark under the fault, which must line up.
  notice.classList.toggle("quoting", /\n[\s|]*\^/.test(text));
  element("notice-extras", HTMLElement).replaceChildren(...extras);
  place.append(notice);
  notice.hidden = false;
  setText("notice-text", text);
  notice.scrollIntoView({ block: "nearest" });
}

/**
 * Takes away a message that is out of date, and says where the next should be.
 * @param {EventTarget | null} control
 */
export function expectNoticeAt(control) {
  notice.hidden = true;
  gathered = undefined;
  place = (control instanceof Element && control.closest("aside section")) || overTheBoard;
}

/** Until the user does something else, each message is added to the others, and does not replace them. */
export function gatherNotices() {
  expectNoticeAt(null);
  gathered = [];
}

/**
 * Sends an action that the user chose with `control`.
 * @param {EventTarget | null} control
 * @param {string} action
 * @param {object} [details]
 * @param {string} [body]
 */
export function request(control, action, details, body) {
  expectNoticeAt(control);
  send(action, details, body);
}

on("dismiss", "click", () => expectNoticeAt(null));
