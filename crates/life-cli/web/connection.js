// The socket to this tab's game. `src/serve/socket.rs` describes the messages.

/** @typedef {[number, number]} Pixel */

/**
 * @typedef {object} Frame
 * @property {"frame"} kind
 * @property {number} columns The squares in each row of the picture.
 * @property {Pixel} corner Where the first square starts.
 * @property {number} side The pixels along a square's side.
 * @property {number} zoom A pixel is 2 to this power of cells wide.
 * @property {[Pixel, Pixel]} space The corners of the plane or grid.
 * @property {[string, string]} centre
 * @property {string} generation
 * @property {string} population
 * @property {string} rule
 * @property {string} grid The suffix of a bounded grid, or nothing.
 * @property {string} speed
 * @property {boolean} isRunning
 * @property {boolean} follows
 * @property {boolean} isHolding
 * @property {[string, string] | null} progress The generation that a jump has reached, and its target.
 * @property {string | null} name
 * @property {string[]} comments
 * @property {number} mostFileBytes
 */

/** @typedef {Frame | { kind: "error" | "note" | "file" | "farewell", text: string }} Head */

const socket = new WebSocket(`ws://${location.host}/socket`);
socket.binaryType = "arraybuffer";
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));

/** @param {string | ArrayBuffer} message */
async function transmit(message) {
  await opened;
  if (socket.readyState === WebSocket.OPEN) socket.send(message);
}

/**
 * @param {string} action
 * @param {object} details
 */
export function send(action, details = {}) {
  void transmit(JSON.stringify({ do: action, ...details }));
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export async function sendFile(name, file) {
  await transmit(await new Blob([name, "\0", file]).arrayBuffer());
}

/**
 * @param {(head: Head, body: Uint8Array<ArrayBuffer>) => void} onReply
 * @param {() => void} onClose
 */
export function listen(onReply, onClose) {
  socket.addEventListener("close", onClose);
  socket.addEventListener("message", (/** @type {MessageEvent<ArrayBuffer>} */ event) => {
    const bytes = new Uint8Array(event.data);
    const end = bytes.indexOf("\n".charCodeAt(0));
    onReply(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1));
  });
}
