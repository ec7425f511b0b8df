// The forms for the rule and the grid. Unless the user is typing in one, it shows what is in force.

import { element, on, setText } from "./dom.js";
import { request } from "./notices.js";

const ruleForm = element("rule", HTMLFormElement);
const gridForm = element("grid", HTMLFormElement);
/** @type {{ rule: string, grid: string } | undefined} */
let inForce;
let lastSize = "80x50";

function showRule() {
  ruleForm.text.value = inForce?.rule ?? "";
}

/** Returns the grid in words. */
function showGrid() {
  const suffix = inForce?.grid ?? "";
  const [, letter, width, height] = /^([PT])([1-9]\d*),([1-9]\d*)$/.exec(suffix) ?? [];
  if (letter) lastSize = `${width}x${height}`;
  gridForm.kind.lastElementChild.textContent = `:${suffix}`;
  gridForm.kind.value = { P: "grid", T: "torus" }[letter] ?? (suffix ? "other" : "plane");
  gridForm.size.value = letter ? lastSize : "";
  gridForm.size.disabled = !letter;
  if (letter) return `a ${width}×${height} ${letter === "T" ? "torus" : "grid"}`;
  return suffix ? `the grid :${suffix}` : "the infinite plane";
}

/** @param {import("./connection.js").Frame} frame */
export function showSettings({ rule, grid }) {
  if (rule === inForce?.rule && grid === inForce.grid) return;
  inForce = { rule, grid };
  showRule();
  setText("in-force", `${rule} on ${showGrid()}`);
}

for (const [form, restore] of /** @type {const} */ ([
  [ruleForm, showRule],
  [gridForm, showGrid],
])) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    if (fields.text || fields.kind) request(form, form.id, { size: "", ...fields });
    restore();
  });
  form.addEventListener("focusout", ({ relatedTarget }) => {
    // Going to another window, to look a rule up, is not leaving the form.
    if (document.hasFocus() && !form.contains(/** @type {Node | null} */ (relatedTarget))) restore();
  });
  form.addEventListener("keydown", ({ key }) => key === "Escape" && restore());
  // Safari gives a button no focus, so pressing this one would look like leaving.
  form.querySelector("button")?.addEventListener("mousedown", (event) => event.preventDefault());
}

on("grid", "input", ({ target }) => {
  if (target !== gridForm.kind) return;
  gridForm.size.disabled = gridForm.kind.value === "plane";
  gridForm.size.value = gridForm.size.disabled ? "" : gridForm.size.value || lastSize;
});
