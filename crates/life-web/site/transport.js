// Messages to and from a game in a worker. This file takes the place of the one that `life serve` has.

// A failed allocation ends WebAssembly for good.
const CRASH = {
  reason: "Starting again…",
  afterwards: "The game stopped, most likely out of memory.",
};
const NO_START = {
  reason:
    "The game cannot start. Reload the page, in case a part of it did not arrive. " +
    "It needs Chrome 108, Firefox 114, Safari 16.4 or later.",
};

/** @type {import("../page/transport.js").connect} */
export function connect({ onOpen, onMessage, onClose }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let hasOpened = false;
  worker.addEventListener("message", ({ data }) => {
    if (data instanceof ArrayBuffer) return onMessage(data);
    hasOpened = true;
    onOpen();
  });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    worker.terminate();
    onClose(hasOpened ? CRASH : NO_START);
  });

  // Browsers that tell their memory give gigabytes. WebAssembly has 4 at most, and needs room to spare.
  const gigabytes = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : 4;
  worker.postMessage(Math.min(gigabytes / 4, 1.5) * 1e9);
  return (message) => worker.postMessage(message);
}
