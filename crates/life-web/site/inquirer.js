// Identifies one pattern. It has a worker to itself, so that it can be killed.

import start, { inquire } from "./life_web.js";

onmessage = ({ data: { question, seconds, memory } }) => {
  start()
    .then(() => postMessage(inquire(question, seconds, memory)))
    .catch(reportError);
};
