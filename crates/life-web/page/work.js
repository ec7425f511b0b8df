// Keeps the board in the browser, and brings it back after a reload or a lost connection.
//
// Each board has a record of its own, so opening another never overwrites one. The tab remembers which is its own.

import { onReply, send } from "./connection.js";
import { element, formatted, on } from "./dom.js";
import { listEarlierBoards } from "./earlier.js";
import { announce } from "./notices.js";
import { forgetTheOldest, store, workOf } from "./storage.js";

/**
 * What the game has, and the page has not been given to keep.
 * @typedef {"nothing" | "generations" | "board" | "edits"} Unkept
 */

/** @typedef {Omit<import("./storage.js").Board, "key" | "time"> & { serial: number, isResumed: boolean }} Summary */

/**
 * What the tab remembers.
 * @typedef {object} Session
 * @property {string} key
 * @property {boolean} isOpen If a new page finds this set, its tab is a duplicate, and must not share the record.
 * @property {{ centre: [string, string], zoom: number, follows?: boolean }} [view]
 * @property {number} [speed] The place of the slider.
 * @property {string} [text] The work itself, in case the page goes before the database has it.
 */

const LONGEST_SESSION_TEXT = 1e6;
/** Work that has brought down this many games in a row is not tried again. */
const MOST_TRIES = 2;

/** @type {{ key: string, text: string, isEdited: boolean, isCopy: boolean, generation?: string, fingerprint?: string } | undefined} */
let kept;
/** @type {Unkept} */
let unkept = "nothing";
/** @type {Session["view"]} */
let view;
/** @type {number | undefined} */
let speed;
let resumedKey = "";
/** The board that was current when the earlier ones were last listed. */
let listedBeside = "";
let connection = "";
let tries = 0;
let isStored = true;
let writesUnderWay = 0;

/** The work as it was last kept, which is JSON. */
export const keptWork = () => kept?.text;

export const keptSpeed = () => speed;

export const isAllKept = () => unkept === "nothing";
export const hasLostChanges = () => unkept === "board" || unkept === "edits";

/** What the user still has, if the game is lost now. */
export function keptInWords() {
  if (!kept) return isAllKept() ? "" : "Your board was not kept.";
  if (isAllKept()) return "Your board is kept here.";
  const when = kept.generation === undefined ? "" : ` at generation ${formatted(kept.generation)}`;
  return hasLostChanges()
    ? `Your latest changes were not kept. You have the board from before them${when && `,${when}`}.`
    : `Your board is kept here with all your edits, as it was${when}.`;
}

/** Finds what this tab had before it was reloaded. */
export async function recall() {
  try {
    /** @type {Session | null} */
    const session = JSON.parse(sessionStorage.getItem("life") ?? "null");
    const text = session && (session.text ?? (await workOf(session.key)));
    if (text) kept = { key: session.key, text, isEdited: false, isCopy: session.isOpen };
    view = session?.view;
    speed = session?.speed;
  } catch {
    // A browser that refuses storage still plays.
  }
}

/** Gives a new game the work. */
export function resume() {
  connection = crypto.getRandomValues(new Uint32Array(2)).join("");
  if (!kept) return;
  if (++tries > MOST_TRIES)
    return announce("Your last board keeps stopping the game, so it is left out.", { isError: true });
  resumedKey = kept.key;
  send("resume", { asCopy: kept.isCopy }, kept.text);
}

/** Gives a new game the view, once it knows its size. */
export function resumeView() {
  if (kept && view) send("lookAt", view);
}

/** @param {boolean} isOpen */
function remember(isOpen) {
  if (!kept) return;
  const text = !isOpen && kept.text.length <= LONGEST_SESSION_TEXT ? kept.text : undefined;
  try {
    sessionStorage.setItem("life", JSON.stringify({ key: kept.key, isOpen: isOpen || kept.isCopy, view, speed, text }));
  } catch {
    isStored = false;
  }
}

/**
 * @param {Summary} summary
 * @param {Uint8Array} bytes
 */
async function keep({ serial, isResumed, ...board }, bytes) {
  const { isEdited, generation, fingerprint } = board;
  const key = isResumed ? resumedKey : `${connection}-${serial}`;
  const isAnother = `${key} ${fingerprint}` !== listedBeside;
  listedBeside = `${key} ${fingerprint}`;
  const text = new TextDecoder().decode(bytes);
  kept = { key, text, isEdited, isCopy: false, generation, fingerprint };
  remember(true);
  writesUnderWay++;
  try {
    await store({ ...board, key, time: Date.now() }, text).finally(() => writesUnderWay--);
    isStored = true;
    if (isAnother) await forgetTheOldest().then(() => listEarlierBoards(() => kept));
  } catch {
    if (isStored && isEdited) announce("This browser will not keep your board. Download it before you leave.");
    isStored = !isEdited;
  }
}

/** Whether leaving the page now would lose edits. */
function isAtRisk() {
  const isOnItsWay = writesUnderWay > 0 && (kept?.text.length ?? 0) > LONGEST_SESSION_TEXT;
  return unkept === "edits" || (kept?.isEdited && (!isStored || isOnItsWay));
}

onReply("unkept", ({ what }) => (unkept = what));
onReply("keep", keep);
onReply("frame", ({ centre, zoom, follows }) => {
  view = { centre, zoom, follows };
  tries = 0;
});
on("speed", "input", () => (speed = element("speed", HTMLInputElement).valueAsNumber));
addEventListener("pagehide", () => remember(false));
addEventListener("pageshow", ({ persisted }) => persisted && remember(true));
addEventListener("beforeunload", (event) => {
  if (isAtRisk()) event.preventDefault();
});
