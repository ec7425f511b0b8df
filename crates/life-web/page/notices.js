// The one message that is shown. It appears beside the control that was last used, or else over the board.

import { send } from "./connection.js";
import { element, on, setText } from "./dom.js";

const notice = element("notice", HTMLElement);
const overTheBoard = element("overlays", HTMLElement);
/** @type {Element} */
let place = overTheBoard;

/**
 * @param {string} text
 * @param {{ isError?: boolean, extras?: Node[] }} options `extras` are controls to go with it.
 */
export function announce(text, { isError = false, extras = [] } = {}) {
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
  place = (control instanceof Element && control.closest("aside section")) || overTheBoard;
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
