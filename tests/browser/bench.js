// Counts the frames that Chromium draws on a 1280×720 board. It needs a release build and Golly's patterns.

import { join } from "node:path";

import { launch, serve, visit } from "./harness.js";

const SECONDS = 4;
const patterns = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
const browser = await launch();

async function race(name, words, begin) {
  const { server, address } = await serve("release", ...words);
  const page = await browser.newPage({ viewport: { width: 1900, height: 900 } });
  await page.addInitScript(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    window.drawn = 0;
    CanvasRenderingContext2D.prototype.drawImage = function (...details) {
      window.drawn++;
      drawImage.apply(this, details);
    };
  });
  await visit(page, address);
  await page.locator("#board").evaluate((board) => Object.assign(board.style, { width: "1280px", height: "720px" }));
  await begin(page);
  const first = await page.evaluate(() => window.drawn);
  await page.waitForTimeout(1000 * SECONDS);
  const frames = (await page.evaluate(() => window.drawn)) - first;
  const scale = /1:.*/.exec(await page.locator("#where").textContent()) ?? "1:1";
  console.log(`| ${name} | ${scale} | ${(frames / SECONDS).toFixed(0)} |`);
  await page.close();
  server.kill();
}

async function zoomIn(page, steps) {
  for (let step = 0; step < steps; step++) await page.getByLabel("Zoom in").click();
}

console.log("| Work | Scale | Frames a second |\n|---|--:|--:|");
await race("a 1024² soup, running at 32 generations a second", ["soup:1024x1024"], async (page) => {
  await zoomIn(page, 1);
  await page.locator("#speed").fill("5");
  await page.getByRole("button", { name: "Run", exact: true }).click();
});
for (const steps of [0, 1, 2, 4, 6]) {
  await race("panning the metapixel galaxy", [join(patterns, "HashLife/metapixel-galaxy.mc.gz")], async (page) => {
    await zoomIn(page, steps);
    await page.locator("#board").evaluate((board) => {
      const pan = (time) => {
        board.dispatchEvent(new KeyboardEvent("keydown", { key: time % 400 < 200 ? "ArrowLeft" : "ArrowRight" }));
        requestAnimationFrame(pan);
      };
      requestAnimationFrame(pan);
    });
  });
}
await browser.close();
