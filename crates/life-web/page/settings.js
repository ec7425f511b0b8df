// The forms for the rule and the grid. What is typed in one stays until its setting changes, or Esc is pressed.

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

/** @param {string} suffix */
const partsOf = (suffix) => /^([PT])([1-9]\d*),([1-9]\d*)$/.exec(suffix)?.slice(1) ?? [];

function showGrid() {
  const suffix = inForce?.grid ?? "";
  const [letter, width, height] = partsOf(suffix);
  if (letter) lastSize = `${width}x${height}`;
  gridForm.kind.lastElementChild.textContent = `:${suffix}`;
  gridForm.kind.value = { P: "grid", T: "torus" }[letter] ?? (suffix ? "other" : "plane");
  gridForm.size.value = letter ? lastSize : "";
  gridForm.size.disabled = !letter;
}

/** @param {string} suffix */
function gridInWords(suffix) {
  const [letter, width, height] = partsOf(suffix);
  if (letter) return `a ${width}×${height} ${letter === "T" ? "torus" : "grid"}`;
  return suffix ? `the grid :${suffix}` : "the infinite plane";
}

/** @param {import("./connection.js").Frame} frame */
export function showSettings({ rule, ruleName, grid }) {
  const before = inForce;
  inForce = { rule, grid };
  if (rule !== before?.rule) showRule();
  if (grid !== before?.grid) showGrid();
  setText("rule-name", ruleName ? `${ruleName}:` : "");
  setText("in-force", `${rule} on ${gridInWords(grid)}`);
}

for (const [form, restore] of /** @type {const} */ ([
  [ruleForm, showRule],
  [gridForm, showGrid],
])) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    if (fields.text || fields.kind) request(form, form.id, { size: "", ...fields });
  });
  form.addEventListener("keydown", ({ key }) => key === "Escape" && restore());
}

on("grid", "input", ({ target }) => {
  if (target !== gridForm.kind) return;
  gridForm.size.disabled = gridForm.kind.value === "plane";
  gridForm.size.value = gridForm.size.disabled ? "" : gridForm.size.value || lastSize;
});
