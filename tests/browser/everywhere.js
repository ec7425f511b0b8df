// Tests that run in Chromium and in Firefox, on both transports. Puppeteer drives them, because Playwright needs a
// Firefox of its own.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch } from "puppeteer-core";

import { chromiumPath, onThePath, serve, serveSite } from "./harness.js";

export const PHONE = { width: 360, height: 700 };
const DESKTOP = { width: 1300, height: 800 };
const TRANSPORTS = { server: () => serve("debug"), site: serveSite };
const BROWSERS = {
  // As under Playwright, there is no sandbox, which root cannot have.
  Chromium: { browser: "chrome", executablePath: chromiumPath(), args: ["--no-sandbox"] },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onThePath("firefox-esr") ?? onThePath("firefox"),
  },
};

const running = {};
before(async () => {
  for (const [name, options] of Object.entries(BROWSERS)) running[name] = await launch(options);
});
after(() => Promise.all(Object.values(running).map((browser) => browser.close())));

/** `link` is what follows the `#` of the address that is opened first. */
export function everywhere(name, body, { link = "", viewport = DESKTOP } = {}) {
  for (const browser of Object.keys(BROWSERS)) {
    for (const [transport, start] of Object.entries(TRANSPORTS)) {
      test(`${browser}, ${transport}: ${name}`, async (context) => {
        const host = await start();
        context.after(host.stop);
        const profile = await running[browser].createBrowserContext();
        context.after(() => profile.close());
        const page = await profile.newPage();
        const faults = [];
        page.on("pageerror", (fault) => faults.push(fault.message));
        page.setDefaultTimeout(20_000);
        await page.setViewport(viewport);
        await page.goto(`${host.address}#${link}`);
        await shows(page, "#speed-text", /gen/);
        await page.waitForSelector("#patterns .open");
        await body(page);
        assert.deepEqual(faults, []);
      });
    }
  }
}

export function shows(page, selector, pattern) {
  const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent);
  return page.waitForFunction(matches, {}, selector, pattern.source);
}

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const valueOf = (page, selector) => page.$eval(selector, (element) => element.value);
export const hasFocus = (page, selector) => page.waitForSelector(`${selector}:focus`);

/** Types over all that a field has. */
export async function type(page, selector, text) {
  await page.focus(selector);
  await page.$eval(selector, (field) => field.select());
  await page.keyboard.type(text);
}

export async function enter(page, selector, text) {
  await type(page, selector, text);
  await page.keyboard.press("Enter");
}

export async function goTo(page, generation) {
  await enter(page, "#go-to input", String(generation));
  await shows(page, "#generation", new RegExp(`^${generation.toLocaleString("en")}$`));
}

export async function reload(page) {
  await page.waitForFunction(async () => (await import(new URL("work.js", location.href))).isAllKept());
  await page.reload();
  await shows(page, "#speed-text", /./);
}

/** `files` has the text of each name. */
export function drop(page, files) {
  return page.evaluate((files) => {
    const data = new DataTransfer();
    for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
    const picker = document.querySelector("#file");
    picker.files = data.files;
    picker.dispatchEvent(new Event("change"));
  }, files);
}

/** Waits until the board has a pixel of each of these colours, given as `red,green,blue`. */
export function paints(page, colours) {
  const hasAll = (colours) => {
    const canvas = document.querySelector("#board");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const seen = new Set(new Uint32Array(data.buffer));
    const pixel = (colour) => new Uint32Array(new Uint8Array([...colour.split(","), 255]).buffer)[0];
    return colours.every((colour) => seen.has(pixel(colour)));
  };
  return page.waitForFunction(hasAll, { polling: 100 }, colours);
}
