// Files and links.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { visit } from "./harness.js";
import { cells, copiedLink, downloaded, enter, goTo, inATab, open, pick, press, says, shows } from "./user.js";

const linkTo = (file) => `#cells=${gzipSync(file).toString("base64url")}`;
const MARKUP = '<img src="x" onerror="alert(1)"><b>bold</b>';

inATab("a file that is opened downloads the same", async (page) => {
  const file = "#CXRLE Pos=-3,2 Gen=7\n#N Three\n#C Its comment.\nx = 3, y = 1, rule = B36/S23:T20,10\n3o!\n";
  await open(page, "three.rle", file);
  await shows(page, "#generation", "7");
  assert.equal(await downloaded(page), file);
  assert.match(await downloaded(page, "Download macrocell"), /^\[M2\].*#G 7\n/s);
  assert.match(await downloaded(page, "Download picture"), /^.PNG/);
});

inATab("a download that Golly would misread says so", async (page) => {
  await open(page, "far.rle", "#CXRLE Pos=5000000000,0\nx = 3, y = 1\n3o!");
  await shows(page, "#population", "3");
  await downloaded(page);
  await says(page, "Golly silently misreads");
});

inATab("a bad file changes nothing, and advice is for the page", async (page) => {
  await open(page, "good.rle", "2o$2o!");
  await open(page, "bad.rle", "x = 3, y = 3\nbo$2b?$3o!");
  await says(page, "bad.rle:2:6: unexpected '?'");
  assert.equal(await cells(page), "0,0 2o$2o!");
  await open(page, "either.txt", "0,1\n1,1\n1,0\n");
  await says(page, "two readings");
  assert.doesNotMatch(await page.locator("#notice").textContent(), /--/);
  await press(page, "Read as list");
  await shows(page, "#population", "3");
});

inATab("of two patterns that are opened together, the one left out is named", async (page) => {
  const asFile = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await page.locator("#file").setInputFiles([asFile("row.rle", "3o!"), asFile("block.rle", "2o$2o!")]);
  await says(page, "block.rle was left out");
  assert.equal(await cells(page), "0,0 3o!");
});

inATab("markup from a file or a link stays text", async (page, { address }) => {
  await page.goto(address + linkTo(`#N ${MARKUP}\n#C ${MARKUP}\no!`));
  await shows(page, "#name", MARKUP);
  await open(page, `${MARKUP}.rle`, "?");
  await says(page, MARKUP);
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
});

inATab("a link has a built-in's name, or else the cells with their rule and generation", async (page, { address }) => {
  await pick(page, "Pulsar");
  assert.equal(await copiedLink(page), `${address}#pulsar`);
  await enter(page, "Rule", "B38/S23");
  await goTo(page, 1);
  const file = await downloaded(page);
  const link = await copiedLink(page);

  const other = await page.context().newPage();
  await visit(other, link);
  assert.equal(await downloaded(other), file);
  await other.goto(`${address}#pulsar`);
  await shows(other, "#population", "48");
});

inATab("a link that is too long, cut short or unknown is refused", async (page, { address }) => {
  await open(page, "block.rle", "2o$2o!");
  for (const [fragment, words] of [
    [`#cells=${"A".repeat(60_000)}`, "a link may have up to 60000 characters"],
    [linkTo("x = 3, y = 3\nbo$2bo$3o!").slice(0, -4), "damaged or cut short"],
    ["#gilder", "there is no such pattern"],
  ]) {
    await page.goto(address + fragment);
    await says(page, words);
  }
  assert.equal(await cells(page), "0,0 2o$2o!");
  await page.getByLabel("Kind of grid").selectOption("torus");
  await enter(page, "Size of the grid", "900x900");
  await press(page, "Fill at random");
  await press(page, "Copy link");
  await says(page, "send a file instead");
});

inATab("with no clipboard, a link is offered to be copied by hand", async (page, { address }) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await pick(page, "Glider");
  await press(page, "Copy link");
  assert.equal(await page.getByTitle("The text to copy").inputValue(), `${address}#glider`);
});
