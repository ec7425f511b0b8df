// Where the keyboard's focus goes, so that the keys which run the game are never far away.

import { onReply } from "./connection.js";
import { element, isTextField } from "./dom.js";

const board = element("board", HTMLCanvasElement);
/**
 * The field whose text was last sent, for as long as nothing else has been done.
 * @type {HTMLElement | undefined}
 */
let sentField;

export const focusBoard = () => board.focus({ preventScroll: true });

document.addEventListener("submit", () => {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement && isTextField(field))) return;
  sentField = field;
  focusBoard();
});
// A mistake is mended where it was typed.
onReply("error", () => sentField?.focus());
document.addEventListener("pointerdown", () => (sentField = undefined));
// On the board Enter toggles a cell, which a second Enter for a field is not meant to.
document.addEventListener(
  "keydown",
  (event) => event.key === "Enter" && sentField && event.target === board && event.preventDefault(),
  { capture: true },
);
document.addEventListener("keydown", ({ key, target, defaultPrevented }) => {
  if (key === "Enter" && defaultPrevented) return;
  sentField = undefined;
  if (key === "Escape" && (isTextField(target) || target instanceof HTMLSelectElement)) focusBoard();
});

// Space presses the button that has the focus. After a click with the mouse, it should run the game instead.
document.addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});
