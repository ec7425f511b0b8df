// The list of built-in patterns.

import { element, show } from "./dom.js";

/** @typedef {{ id: string, name: string, kind: string, author: string | null, story: string }} Entry */

/**
 * @param {Entry} entry
 * @param {(id: string) => void} pick
 */
function item({ id, name, kind, author, story }, pick) {
  const make = (/** @type {string} */ tag, /** @type {object} */ properties) =>
    Object.assign(document.createElement(tag), properties);
  const button = make("button", { title: author ?? "", onclick: () => pick(id) });
  button.append(
    make("img", { src: `thumbnails/${id}`, alt: "" }),
    make("strong", { textContent: name }),
    make("small", { textContent: kind, className: "kind" }),
    make("small", { textContent: story }),
  );
  const row = document.createElement("li");
  row.append(button);
  return row;
}

/** @param {(id: string) => void} pick */
export function fillLibrary(pick) {
  const search = element("search", HTMLInputElement);
  async function refresh() {
    const query = search.value;
    /** @type {Entry[]} */
    const entries = await (await fetch(`patterns?${new URLSearchParams({ query })}`)).json();
    // An answer can arrive after more has been typed.
    if (query !== search.value) return;
    element("patterns", HTMLUListElement).replaceChildren(...entries.map((entry) => item(entry, pick)));
    show("no-patterns", entries.length === 0);
  }
  search.addEventListener("input", refresh);
  void refresh();
}
