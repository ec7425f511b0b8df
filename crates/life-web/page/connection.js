// Actions to this tab's game and replies from it, over a transport that is opened again whenever it is lost.
// `life-app/src/tab` describes the messages.

import { connect } from "./transport.js";

/** @typedef {[number, number]} Pixel */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} Frame
 * @property {number} columns The squares in each row of the picture.
 * @property {Pixel} corner Where the first square starts.
 * @property {number} side The pixels along a square's side.
 * @property {number} zoom A pixel is 2 to this power of cells wide.
 * @property {[Pixel, Pixel]} space The corners of the plane or grid.
 * @property {[Pixel, Pixel] | null} selection
 * @property {[string, string]} centre
 * @property {string} generation
 * @property {string} population
 * @property {string} rule
 * @property {string | null} ruleName
 * @property {string} grid The suffix of a bounded grid, or nothing.
 * @property {string[]} explanation What the rule says.
 * @property {{ label: string, colour: number[] }[]} states From state 1 on, if the rule has several live states, or a colour for its one.
 * @property {number[] | null} background The colour of empty space, if the squares are states and not shades.
 * @property {number} pen The state that is drawn.
 * @property {boolean} hasHexagons Whether the squares stand for hexagons, which turn by sixths.
 * @property {import("./chart.js").Chart} chart
 * @property {string} speed
 * @property {boolean} isRunning
 * @property {boolean} follows
 * @property {boolean} isHolding
 * @property {boolean} isBlank
 * @property {boolean} isOutOfView
 * @property {boolean} isIdentifying
 * @property {boolean} isFindingParent
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {[string, string] | null} progress The generation that a jump has reached, and its target.
 * @property {{ lead: string, more: string[] } | null} answer What the run is, if the user has asked.
 * @property {string | null} ending Such as "died out at generation 130".
 * @property {number} mostFileBytes
 */

/**
 * The head of each kind of reply.
 * @typedef {object} Heads
 * @property {Frame} frame
 * @property {{ name: string | null }} about
 * @property {{ text: string }} note
 * @property {{ text: string, readings: string[] }} error
 * @property {{ text: string }} farewell
 * @property {{ name: string }} file
 * @property {object} copy
 * @property {{ text: string }} link
 * @property {import("./work.js").Summary} keep
 * @property {{ what: import("./work.js").Unkept }} unkept
 * @property {object} linkRead
 * @property {{ entries: import("./library.js").Entry[] }} library
 * @property {{ ids: string[] }} found
 */

const FIRST_RETRY = 200;
const LONGEST_RETRY = 2000;

const replies = new EventTarget();
/** @type {((message: string | ArrayBuffer) => void) | undefined} */
let transmit;
/**
 * What is asked for before the first connection waits here. What is asked for while it is lost is dropped.
 * @type {(string | ArrayBuffer)[]}
 */
let early = [];
let hasConnected = false;
/** @type {Frame | undefined} */
let latest;

export const isConnected = () => transmit !== undefined;
export const latestFrame = () => latest;

/** @param {string | ArrayBuffer} message */
function post(message) {
  if (transmit) transmit(message);
  else if (!hasConnected) early.push(message);
}

/**
 * @param {string} action
 * @param {object} details
 * @param {string} body
 */
export function send(action, details = {}, body = "") {
  post(`${JSON.stringify({ do: action, ...details })}\n${body}`);
}

/**
 * @param {string} action
 * @param {object} details
 * @param {Blob} file
 */
export async function sendFile(action, details, file) {
  post(await new Blob([JSON.stringify({ do: action, ...details }), "\n", file]).arrayBuffer());
}

/**
 * @template {keyof Heads} Kind
 * @param {Kind} kind
 * @param {(head: Heads[Kind], body: Bytes) => void} handle
 * @param {AddEventListenerOptions} [options]
 */
export function onReply(kind, handle, options) {
  const listener = (/** @type {Event} */ event) => {
    const { head, body } = /** @type {CustomEvent} */ (event).detail;
    handle(head, body);
  };
  replies.addEventListener(kind, listener, options);
}

/**
 * The next reply of this kind, unless an error comes first.
 * @template {keyof Heads} Kind
 * @param {Kind} kind
 * @returns {Promise<{ head: Heads[Kind], body: Bytes }>}
 */
export function nextReply(kind) {
  const waiting = new AbortController();
  const reply = new Promise((resolve, reject) => {
    onReply(kind, (head, body) => resolve({ head, body }), { signal: waiting.signal });
    onReply("error", reject, { signal: waiting.signal });
  });
  return reply.finally(() => waiting.abort());
}

/** @param {ArrayBuffer} message */
function receive(message) {
  const bytes = new Uint8Array(message);
  const end = bytes.indexOf("\n".charCodeAt(0));
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (head.kind === "frame") latest = head;
  replies.dispatchEvent(new CustomEvent(head.kind, { detail: { head, body: bytes.subarray(end + 1) } }));
}

/**
 * Connects, for as long as the page is open.
 * @param {() => void} greet Sends what a new game must be told first.
 * @param {(loss: import("./transport.js").Loss) => void} onLost
 */
export function stayConnected(greet, onLost) {
  let retry = FIRST_RETRY;
  let farewell = "";
  onReply("farewell", ({ text }) => (farewell = text));
  onReply("frame", () => (retry = FIRST_RETRY));

  function open() {
    farewell = "";
    const opened = connect({
      onOpen() {
        transmit = opened;
        hasConnected = true;
        greet();
        early.forEach(post);
        early = [];
      },
      onMessage: receive,
      onClose(loss) {
        transmit = undefined;
        onLost(farewell ? { reason: farewell } : loss);
        setTimeout(open, retry);
        retry = Math.min(2 * retry, LONGEST_RETRY);
      },
    });
  }
  open();
}
