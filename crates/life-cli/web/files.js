// Files in, by picker, drop or paste, and files out.

import { sendFile } from "./connection.js";
import { announce, element } from "./dom.js";

/** @param {() => number} mostBytes */
export function listenForFiles(mostBytes) {
  /**
   * @param {string} name
   * @param {Blob} file
   */
  function open(name, file) {
    if (file.size > mostBytes()) {
      return announce(
        `${name} is past the page's limit of ${mostBytes() / 1e6} MB; give it to life serve instead`,
        true,
      );
    }
    announce("", false);
    sendFile(name, file).catch(() => announce(`cannot read ${name}`, true));
  }

  /** @param {DataTransfer | null} data */
  function receive(data) {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (file) open(file.name, file);
    else if (text) open("<pasted>", new Blob([text]));
  }

  const picker = element("file", HTMLInputElement);
  element("open", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) open(file.name, file);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
    if (!isTyping) receive(event.clipboardData);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
