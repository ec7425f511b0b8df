// What a user does on the page, and tests that run on both transports.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";

import { launch, serve, serveSite, visit } from "./harness.js";

/** The pixels along a cell, when a small pattern is fitted. */
export const CELL = 16;
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
const DESKTOP = { viewport: { width: 1300, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] };
/** What a tab's cells may take, where a test asks for little. */
const LITTLE_MEGABYTES = 2;
/** What the browser logs when it asks a stopped server for a socket, or for the icon. */
const STOPPED_SERVER = /WebSocket|ERR_CONNECTION_REFUSED/;

const TRANSPORTS = {
  server: (isShortOfMemory, sources) =>
    serve("debug", ...sources, ...(isShortOfMemory ? ["--memory", `${8 * LITTLE_MEGABYTES}MB`] : [])),
  site: serveSite,
};

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/**
 * A test on each transport, with a browser profile of its own. It fails on any error in a page, and on any request
 * to another host. `body` gets the page and its host.
 */
export function inATab(name, body, { only, isShortOfMemory, sources = [], ...options } = {}) {
  for (const [transport, start] of Object.entries(TRANSPORTS)) {
    if (only && only !== transport) continue;
    test(`${transport}: ${name}`, async () => {
      const host = await start(isShortOfMemory, sources);
      const context = await browser.newContext({ ...DESKTOP, ...options });
      const faults = [];
      context.setDefaultTimeout(20_000);
      context.on("weberror", (fault) => faults.push(fault.error().message));
      context.on(
        "console",
        (line) => line.type() === "error" && !STOPPED_SERVER.test(line.text()) && faults.push(line.text()),
      );
      context.on(
        "request",
        (request) => request.url().includes(new URL(host.address).host) || faults.push(request.url()),
      );
      if (isShortOfMemory) {
        const claim = (value) => Object.defineProperty(navigator, "deviceMemory", { value });
        await context.addInitScript(claim, (4 * LITTLE_MEGABYTES) / 1000);
      }
      try {
        const page = await context.newPage();
        await visit(page, host.address);
        await body(page, host);
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
        await host.stop();
      }
    });
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const pick = (page, name) =>
  page.locator("#patterns .open", { has: page.getByText(name, { exact: true }) }).click();
export const shows = (page, id, value) => page.locator(id).getByText(value, { exact: true }).waitFor();
export const says = (page, words) => page.locator("#notice").getByText(words).waitFor();
export const answers = (page, words) => page.locator("#answer").getByText(words).waitFor();
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const open = (page, name, content) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

export async function paste(page, content) {
  await page.evaluate((value) => navigator.clipboard.writeText(value), content);
  await page.keyboard.press("Control+v");
}

export async function copiedLink(page) {
  await press(page, "Copy link");
  await says(page, "The link is on the clipboard");
  return clipboard(page);
}

/** On a busy machine, a board is shown a moment before the page is given it to keep. */
export const untilKept = (page) =>
  soon(async () => assert(await page.evaluate(async () => (await import("./work.js")).isAllKept())));

export async function reload(page) {
  await untilKept(page);
  await page.reload();
}

/** Stops the host's server, and waits until the page has noticed. */
export async function stopServer(page, host) {
  await host.stop();
  await page.getByText("The server has stopped").waitFor();
}

/** Starts `life serve` with these words on the port that `host` had, as the new `host`. */
export async function startServer(page, host, ...words) {
  Object.assign(host, await serve("debug", "--port", new URL(host.address).port, ...words));
  await page.locator("#lost").waitFor({ state: "hidden" });
}

export async function setGrid(page, kind, size) {
  await page.getByLabel("Kind of grid").selectOption(kind);
  await enter(page, "Size of the grid", size);
  await page.locator("#in-force").getByText(size.replace("x", "×")).waitFor();
}

export async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

export async function goTo(page, generation) {
  await enter(page, "Go to generation", String(generation));
  await shows(page, "#generation", generation.toLocaleString("en"));
}

export async function downloaded(page, name = "Download RLE") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return text(await download.createReadStream());
}

/** The place and the rows of the live cells, as in `3,-1 2o$2o!`. */
export async function cells(page) {
  const file = await downloaded(page);
  return `${/Pos=(\S+)/.exec(file)?.[1] ?? "0,0"} ${file.split(/^x = .*\n/m)[1].replaceAll("\n", "")}`;
}

/** The point of the window that is so many cells from the middle of the board. */
export async function pointAt(page, [x, y]) {
  const box = await page.locator("#board").boundingBox();
  return [box.x + box.width / 2 + CELL * x, box.y + box.height / 2 + CELL * y];
}

export const clickAt = async (page, cell, options) => page.mouse.click(...(await pointAt(page, cell)), options);

export async function dragOver(page, from, to) {
  await page.mouse.move(...(await pointAt(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(page, to)), { steps: 4 });
  await page.mouse.up();
}

/** Draws a row of `length` cells on a blank board, from 0,0. */
export async function drawRow(page, length) {
  await press(page, "Draw");
  await dragOver(page, [0, 0], [length - 1, 0]);
  await shows(page, "#population", String(length));
}

/** The box around the pixels of the canvas that have the colour `name`, as shares of its size. */
export function paintedBox(page, name) {
  return page.locator("#board").evaluate((canvas, name) => {
    const { width, height, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colour = getComputedStyle(canvas).getPropertyValue(`--${name}`);
    const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    let box = null;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] < 200 || wanted.some((channel, index) => Math.abs(data[at + index] - channel) > 2)) continue;
      const [x, y] = [((at / 4) % width) / width, Math.floor(at / 4 / width) / height];
      box ??= { left: x, right: x, top: y };
      Object.assign(box, { left: Math.min(box.left, x), right: Math.max(box.right, x), bottom: y });
    }
    return box;
  }, name);
}

/** Waits until `check` throws no more, for what the page shows without any text to wait for. */
export async function soon(check) {
  for (let tries = 200; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}
