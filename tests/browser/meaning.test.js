// Rules under which the cells that are stored are not simply the live ones, or are not squares.

import assert from "node:assert/strict";

import { visit } from "./harness.js";
import {
  cells,
  clickAt,
  clipboard,
  copiedLink,
  downloaded,
  enter,
  inATab,
  open,
  paintedBox,
  pick,
  press,
  reload,
  says,
  setGrid,
  shows,
  soon,
} from "./user.js";

const runs = (page, rule) => page.locator("#in-force").getByText(`${rule} on `).waitFor();

for (const rule of ["LifeHistory", "LifeSuper"]) {
  inATab(`the Rule field takes ${rule}, whose trail is not counted, and Life flattens it`, async (page) => {
    await open(page, "blinker.rle", "3o!");
    await enter(page, "Rule", rule);
    await runs(page, rule);
    await press(page, "Step");
    await shows(page, "#generation", "1");
    assert.equal(await cells(page), "0,-1 .A$BAB$.A!");
    await shows(page, "#population", "3");
    await enter(page, "Rule", "Life");
    await runs(page, "B3/S23");
    assert.equal(await cells(page), "1,-1 o$o$o!");
  });
}

for (const [rule, row, alive] of [
  ["LifeHistory", "ABCDEF", 3],
  ["LifeSuper", "AFGNXpA", 3],
]) {
  inATab(`${rule}'s marks outlast an edit, a copy, a reload, a link and each download`, async (page) => {
    await open(page, "marks.rle", `#CXRLE Pos=-3,0\nx = 6, y = 1, rule = ${rule}\n${row}!`);
    await shows(page, "#population", String(alive));
    await page.getByLabel("The state to draw").selectOption({ index: 3 });
    await clickAt(page, [-3, 1]);
    const rows = `${row}$D!`;
    await soon(async () => assert.equal(await cells(page), `-3,0 ${rows}`));
    await shows(page, "#population", String(alive));
    const file = await downloaded(page);

    await page.keyboard.press("Control+a");
    await press(page, "Copy");
    await says(page, "on the clipboard");
    assert.equal(await clipboard(page), `x = 6, y = 2, rule = ${rule}\n${rows}\n`);

    await reload(page);
    await runs(page, rule);
    assert.equal(await downloaded(page), file);

    const macrocell = await downloaded(page, "Download macrocell");
    const other = await page.context().newPage();
    await visit(other, await copiedLink(page));
    assert.equal(await downloaded(other), file);
    await pick(other, "Glider");
    await open(other, "marks.mc", macrocell);
    await runs(other, rule);
    assert.equal(await downloaded(other), file);
  });
}

inATab("zoomed out, a live cell shows in its trail, and the trail does not pass for live cells", async (page) => {
  await open(page, "trail.rle", "x = 4000, y = 1, rule = LifeHistory\nA3999B!");
  await shows(page, "#population", "1");
  await page.locator("#board").evaluate((board) => board.style.setProperty("--live", "#5eead4"));
  await soon(async () => {
    const { left, right } = await paintedBox(page, "live");
    assert(right - left < 0.01);
  });
  await page.locator("#out-of-view").waitFor({ state: "hidden" });
});

inATab("under a hexagonal rule a turn is a sixth, and a flip is a mirror of the hexagons", async (page) => {
  const shape = async () => (await cells(page)).split(" ")[1];
  await open(page, "line.rle", "x = 3, y = 1, rule = B2/S34H\n3o!");
  await shows(page, "#population", "3");
  await page.keyboard.press("Control+a");
  // The three lines through a hexagon's neighbours run east, south-east and south.
  await press(page, "Turn 60°");
  assert.equal(await shape(), "o$bo$2bo!");
  await press(page, "Flip the hexagons left to right");
  assert.equal(await shape(), "o$o$o!");
  await press(page, "Flip the hexagons top to bottom");
  assert.equal(await shape(), "o$bo$2bo!");
  await enter(page, "Rule", "Life");
  await press(page, "Turn");
  assert.equal(await shape(), "2bo$bo$o!");
});

inATab("under B0 a torus shows and counts its true cells, and keeps them through a reload", async (page) => {
  await setGrid(page, "torus", "8x8");
  await enter(page, "Rule", "B0/S");
  await runs(page, "B0/S");
  assert.equal(await paintedBox(page, "accent"), null);
  // No cell has a live neighbour, so all are born, and then none survives.
  await press(page, "Step");
  await shows(page, "#population", "64");
  await soon(async () => assert.notEqual(await paintedBox(page, "accent"), null));
  await press(page, "Erase");
  await clickAt(page, [0, 0]);
  await shows(page, "#population", "63");
  await reload(page);
  await shows(page, "#population", "63");
  await press(page, "Step");
  await shows(page, "#population", "0");
  await soon(async () => assert.equal(await paintedBox(page, "accent"), null));
});
