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
 * @template {keyof HTMLElementEventMap} Type
 * @param {string} id
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type]) => void} handle
 */
export function on(id, type, handle) {
  element(id, HTMLElement).addEventListener(type, handle);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Node[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Whether keys and pastes that go to `target` are typing.
 * @param {EventTarget | null} target
 */
export function isTextField(target) {
  return target instanceof HTMLInputElement && ["text", "search"].includes(target.type);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {[number, number]}
 */
export const middleOf = (canvas) => [canvas.clientWidth / 2, canvas.clientHeight / 2];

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
  context.resetTransform();
  context.clearRect(0, 0, width, height);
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
