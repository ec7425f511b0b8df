// The game's loop. Its first message is the bytes of memory that it may use, and the rest are the page's actions.

import start, { Session } from "./life_web.js";

/** @type {Session} */
let session;
let memory = 0;
/** @type {Worker | undefined} */
let inquirer;
/** @type {number | undefined} */
let timer;

// A timer of no length waits 4 ms, and a message to oneself does not. Either lets the page's messages in first.
const alarm = new MessageChannel();
let isAlarmSet = false;
alarm.port1.onmessage = () => {
  isAlarmSet = false;
  work();
};

function workSoon() {
  if (!isAlarmSet) alarm.port2.postMessage(null);
  isAlarmSet = true;
}

function work() {
  clearTimeout(timer);
  const wait = session.work();
  for (let reply; (reply = session.takeReply());) postMessage(reply.buffer, { transfer: [reply.buffer] });

  const question = session.takeQuestion();
  if (question || !session.awaitsAnswer()) stopInquiring();
  if (question) inquire(question);

  if (wait === 0) workSoon();
  else if (wait !== undefined) timer = setTimeout(work, Math.ceil(wait));
}

/** @param {Uint8Array} question */
function inquire(question) {
  const worker = new Worker(new URL("inquirer.js", import.meta.url), { type: "module" });
  const answer = (/** @type {string | undefined} */ json) => {
    if (worker !== inquirer) return;
    session.answer(json);
    workSoon();
  };
  worker.onmessage = ({ data }) => answer(data);
  worker.onerror = (event) => {
    event.preventDefault();
    answer(undefined);
  };
  worker.postMessage({ question, seconds: session.secondsToAnswer(), memory });
  inquirer = worker;
}

function stopInquiring() {
  inquirer?.terminate();
  inquirer = undefined;
}

onmessage = ({ data }) => {
  memory = data;
  start().then(open).catch(reportError);
};

function open() {
  session = new Session(memory);
  onmessage = ({ data }) => {
    session.receive(typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data));
    workSoon();
  };
  postMessage("open");
}
