// Small helpers for the page's elements.

/**
 * The element with this id, which must be of this type.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * Text is only ever set this way, so that nothing from a file can become markup.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} id
 * @param {boolean} isShown
 */
export function show(id, isShown) {
  element(id, HTMLElement).hidden = !isShown;
}

/**
 * @param {string} text
 * @param {boolean} isError
 */
export function announce(text, isError) {
  element("notice", HTMLElement).classList.toggle("alarm", isError);
  show("notice", text !== "");
  setText("notice-text", text);
}

/**
 * A colour of the current theme, as `#rrggbb`.
 * @param {string} name
 */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * A blank context that draws in CSS pixels, as sharply as the screen allows.
 * @param {HTMLCanvasElement} canvas
 */
export function blankContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/**
 * A whole number of any size, exactly if it is short enough to read.
 * @param {string | number} digits
 */
export function formatted(digits) {
  return String(digits).length > 24 ? Number(digits).toExponential(4) : BigInt(digits).toLocaleString("en");
}
