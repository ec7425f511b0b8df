// Patterns in the fragment of the page's address.

import { putOnClipboard } from "./clipboard.js";
import { isConnected, nextReply, onReply, send } from "./connection.js";
import { on } from "./dom.js";
import { expectNoticeAt, request } from "./notices.js";
import { chooseTool } from "./tools.js";
import { keptWork } from "./work.js";

/** A link that has brought down this many games in a row is not tried again. */
const MOST_TRIES = 2;
const LOCAL_LINK =
  " It works only on this computer, while this server runs. To send the pattern to someone, download it as RLE.";

/** How many links this game has been sent, and has not read yet. */
let unread = 0;
let tries = 0;
/** Whether the game has read the link that is in the address. */
let isRead = false;

/** Whether the link in the address was made here, and so is the board already. */
const isOurs = () => history.state === "copied" && keptWork() !== undefined;

/**
 * Mail and chat programs escape some characters of a link, and may cut it off in the middle of one.
 * @param {string} fragment
 */
function unescaped(fragment) {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function openLink() {
  const fragment = location.hash.slice(1);
  isRead = false;
  if (!fragment || isOurs() || !isConnected()) return;
  unread++;
  chooseTool("move");
  send("openLink", {}, unescaped(fragment));
}

/** Gives a new game the link in the address, unless an earlier game has read it. */
export function offerLink() {
  tries = unread > 0 ? tries + 1 : 0;
  unread = 0;
  if (tries >= MOST_TRIES) isRead = true;
  if (!isRead) openLink();
}

addEventListener("hashchange", () => {
  expectNoticeAt(null);
  openLink();
});
onReply("linkRead", () => (isRead = --unread === 0));
// A link stays in the address until its board, or a later one, is kept. A reload then brings back that work.
onReply("keep", () => {
  if (location.hash && (isRead || isOurs())) history.replaceState(null, "", location.pathname + location.search);
});
on("link", "click", () => {
  const link = nextReply("link").then(({ head }) => {
    history.replaceState("copied", "", `#${head.text}`);
    return location.href;
  });
  request(null, "link");
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  void putOnClipboard(link, `The link is on the clipboard.${isLocal ? LOCAL_LINK : ""}`);
});
