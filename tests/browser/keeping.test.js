// Nothing that is drawn is lost.

import assert from "node:assert/strict";

import { visit } from "./harness.js";
import {
  cells,
  downloaded,
  dragOver,
  drawRow,
  enter,
  goTo,
  inATab,
  open,
  paste,
  pick,
  press,
  reload,
  says,
  setGrid,
  shows,
  soon,
  startServer,
  stopServer,
  untilKept,
} from "./user.js";

const earlierBoards = (page, name = /alive$/) => page.locator("#earlier-boards").getByRole("button", { name });
const openEarlier = (page, name = /^Drawing/) => earlierBoards(page, name).click();
const followLink = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);
const numberIn = async (page, id) => Number((await page.locator(id).textContent()).replaceAll(",", ""));

/** Runs a board that takes long to keep. Under its rule no cell ever changes, so every edit shows in the population. */
async function runALargeBoard(page) {
  await enter(page, "Rule", "B/S012345678");
  await setGrid(page, "torus", "500x500");
  await press(page, "Fill at random");
  await soon(async () => assert((await numberIn(page, "#population")) > 0));
  await press(page, "Run");
  await soon(async () => assert((await numberIn(page, "#generation")) > 2));
}

/** Returns the population afterwards. */
async function drawOnIt(page) {
  const before = await numberIn(page, "#population");
  await press(page, "Select");
  await dragOver(page, [0, 0], [3, 3]);
  await press(page, "Fill");
  await soon(async () => assert((await numberIn(page, "#population")) > before));
  return (await numberIn(page, "#population")).toLocaleString("en");
}

const isKeptWith = (page, population) =>
  soon(async () => {
    const boards = await page.evaluate(async () => (await import("./storage.js")).allBoards());
    assert(boards.some((board) => board.population === population.replaceAll(",", "")));
  });

inATab("a reload and Back bring back the board, with its start and its edits", async (page) => {
  await drawRow(page, 3);
  await goTo(page, 3);
  await dragOver(page, [5, 0], [7, 0]);
  await shows(page, "#population", "6");
  const file = await downloaded(page);
  await reload(page);
  await shows(page, "#population", "6");
  await page.goto("about:blank");
  await page.goBack();
  await shows(page, "#population", "6");
  assert.equal(await downloaded(page), file);
  await press(page, "Step");
  await shows(page, "#generation", "4");
  await press(page, "Step back");
  await shows(page, "#generation", "3");
  assert.equal(await downloaded(page), file);
  await press(page, "Reset");
  assert.equal(await cells(page), "0,0 3o!");
});

inATab("another tab has a board of its own, and can open that of one that was closed", async (page, { address }) => {
  await drawRow(page, 4);
  const other = await page.context().newPage();
  await visit(other, address);
  await shows(other, "#population", "0");
  await page.close();
  await openEarlier(other);
  assert.equal(await cells(other), "0,0 4o!");
});

inATab("a drawing outlasts a link that replaces it, even through a reload", async (page, { address }) => {
  await drawRow(page, 4);
  await page.goto(`${address}#pulsar`);
  await says(page, "Undo brings back the board that you had");
  await press(page, "Step");
  await shows(page, "#generation", "1");
  await reload(page);
  await shows(page, "#generation", "1");
  await openEarlier(page);
  await shows(page, "#population", "4");
});

for (const [kind, bringIn] of Object.entries({
  "a random": (page) => press(page, "Fill at random"),
  "an opened": (page) => open(page, "row.rle", "7o!"),
  "a pasted": (page) => paste(page, "7o!"),
  "a built-in": (page) => pick(page, "Glider"),
})) {
  inATab(`${kind} board that a link replaces goes under Earlier boards`, async (page) => {
    await bringIn(page);
    await soon(async () => assert((await numberIn(page, "#population")) > 0));
    const file = await downloaded(page);
    await followLink(page, "pulsar");
    await shows(page, "#name", "Pulsar");
    await reload(page);
    await openEarlier(page, /alive$/);
    await soon(async () => assert.equal(await downloaded(page), file));
  });
}

inATab("Earlier boards leaves out blank boards, a tour of the library, and repeats", async (page) => {
  for (const name of ["Glider", "Pulsar"]) await pick(page, name);
  for (const rle of ["7o!", "7o!", "9o!"]) await open(page, "row.rle", rle);
  await pick(page, "Glider");
  await earlierBoards(page, /9 alive$/).waitFor();
  assert.equal(await earlierBoards(page).count(), 2);
});

inATab("an edit to a large running board is kept, though a link replaces the board at once", async (page) => {
  await runALargeBoard(page);
  const population = await drawOnIt(page);
  await followLink(page, "pulsar");
  await openEarlier(page);
  await shows(page, "#population", population);
});

inATab(
  "an edit to a large running board outlasts the server",
  async (page, host) => {
    await runALargeBoard(page);
    const population = await drawOnIt(page);
    await isKeptWith(page, population);
    await stopServer(page, host);
    await page.getByText("Your board is kept here").waitFor();
    await startServer(page, host);
    await shows(page, "#population", population);
    await soon(async () => assert((await numberIn(page, "#generation")) > 2));
  },
  { only: "server" },
);

inATab(
  "when the server stops before an edit is kept, the page says so",
  async (page, host) => {
    let isStopping = false;
    // The server seems to stop between showing an edit and handing it over.
    await page.routeWebSocket(/socket/, (socket) => {
      let hasTold = false;
      socket.connectToServer().onMessage((message) => {
        if (!isStopping) return socket.send(message);
        if (!hasTold) socket.send(Buffer.from('{"kind":"unkept","what":"edits"}\n'));
        hasTold = true;
        if (String(message).startsWith('{"kind":"frame"')) socket.send(message);
      });
    });
    await visit(page, host.address);
    await drawRow(page, 3);
    isStopping = true;
    await dragOver(page, [5, 0], [7, 0]);
    await shows(page, "#population", "6");
    await stopServer(page, host);
    assert.match(await page.locator("#lost").textContent(), /latest changes were not kept/);
    assert.equal(await cells(page), "0,0 3o!");
    await says(page, "latest changes were not kept");
  },
  { only: "server" },
);

inATab(
  "with the server gone the downloads work, and a new one goes on with the board",
  async (page, host) => {
    await drawRow(page, 3);
    await untilKept(page);
    await stopServer(page, host);
    assert.equal(await cells(page), "0,0 3o!");
    assert.match(await downloaded(page, "Download macrocell"), /^\[M2\]/);
    assert.match(await downloaded(page, "Download picture"), /^.PNG/);

    await startServer(page, host);
    await press(page, "Step");
    await shows(page, "#generation", "1");
    await untilKept(page);
    await stopServer(page, host);
    await startServer(page, host, "pulsar");
    await says(page, "open the address that it printed");
    assert.equal(await cells(page), "1,-1 o$o$o!");
    await visit(page, host.address);
    await shows(page, "#population", "48");
    await press(page, "Undo");
    assert.equal(await cells(page), "1,-1 o$o$o!");
  },
  { only: "server" },
);

inATab(
  "a link that is followed while the server is stopped opens when it is back",
  async (page, host) => {
    await drawRow(page, 4);
    await untilKept(page);
    await stopServer(page, host);
    await followLink(page, "pulsar");
    await startServer(page, host);
    await shows(page, "#population", "48");
    await soon(() => assert.equal(page.url(), host.address));
    await openEarlier(page);
    await shows(page, "#population", "4");
  },
  { only: "server" },
);

inATab(
  "a worker that dies is started again with the board",
  async (page) => {
    await drawRow(page, 3);
    await untilKept(page);
    await page.workers()[0].evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
    await says(page, "most likely out of memory. Your board is kept");
    assert.equal(await cells(page), "0,0 3o!");
  },
  { only: "site" },
);

/** Opens seven tabs beside `page`, which fills the server. Returns the last. */
async function fillTheServer(page, address) {
  for (let tab = 1; tab < 8; tab++) await visit(await page.context().newPage(), address);
  return page.context().pages().at(-1);
}

async function waitOutSeveralRefusals(page) {
  for (let refusals = 0; refusals < 4; refusals++) await page.waitForEvent("websocket");
  await page.getByText("8 tabs are open already").waitFor();
}

inATab(
  "a ninth tab waits until one closes, and then opens its link",
  async (page, { address }) => {
    await fillTheServer(page, address);
    const ninth = await page.context().newPage();
    await ninth.goto(`${address}#pulsar`);
    await waitOutSeveralRefusals(ninth);
    await ninth.reload();
    await page.close();
    await shows(ninth, "#population", "48");
  },
  { only: "server" },
);

inATab(
  "a tab that has to wait for a place still has its board",
  async (page, { address }) => {
    await drawRow(page, 4);
    await page.goto("about:blank");
    await visit(await page.context().newPage(), address);
    const last = await fillTheServer(page, address);
    await page.goto(address);
    await waitOutSeveralRefusals(page);
    await last.close();
    await shows(page, "#population", "4");
  },
  { only: "server" },
);
