// Messages to and from `life serve`. The static site has a file of this name that talks to a worker instead.

/**
 * @typedef {object} Loss
 * @property {string} reason What to show until the game is back.
 * @property {string} [cure] How the user can bring the game back, if that is up to the user.
 * @property {string} [afterwards] What to show when it is back.
 */

/**
 * The key that the printed address has if the server was given sources. It moves out of the address, so that no link
 * or screenshot passes it on.
 */
function takeKey() {
  const key = new URLSearchParams(location.search).get("key");
  if (key !== null) history.replaceState(history.state, "", location.pathname + location.hash);
  try {
    if (key !== null) sessionStorage.setItem("key", key);
    return sessionStorage.getItem("key") ?? "";
  } catch {
    return key ?? "";
  }
}

const query = new URLSearchParams({ key: takeKey() });

/**
 * Returns a function that sends a message, once `onOpen` has been called.
 * @param {{ onOpen(): void, onMessage(bytes: ArrayBuffer): void, onClose(loss: Loss): void }} listener
 * @returns {(message: string | ArrayBuffer) => void}
 */
export function connect({ onOpen, onMessage, onClose }) {
  const socket = new WebSocket(`ws://${location.host}/socket?${query}`);
  socket.binaryType = "arraybuffer";
  // The server's one message of text says that it has a place for this tab.
  socket.addEventListener("message", ({ data }) => (data instanceof ArrayBuffer ? onMessage(data) : onOpen()));
  socket.addEventListener("close", () =>
    onClose({ reason: "The server has stopped.", cure: "Start life serve again on the same port to go on." }),
  );
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
  };
}
