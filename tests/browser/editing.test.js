// Drawing, selecting, the clipboard, and Undo.

import assert from "node:assert/strict";

import {
  button,
  cells,
  clickAt,
  clipboard,
  dragOver,
  drawRow,
  goTo,
  enter,
  inATab,
  open,
  paintedBox,
  paste,
  pick,
  press,
  says,
  setGrid,
  shows,
  soon,
} from "./user.js";

/** Opens an R-pentomino with a block far to its right, and selects the first. The board's middle is on 6,1. */
async function selectThePentomino(page) {
  await open(page, "two.rle", "b2o8b2o$2o9b2o$bo!");
  await shows(page, "#population", "9");
  await press(page, "Select");
  await dragOver(page, [-6, -1], [-4, 1]);
}

inATab("a stroke draws a line, which Undo takes back and Redo returns", async (page) => {
  await drawRow(page, 10);
  await press(page, "Erase");
  await clickAt(page, [4, 0]);
  await shows(page, "#population", "9");
  for (const [key, population] of [
    ["z", "10"],
    ["z", "0"],
    ["y", "10"],
    ["Shift+z", "9"],
  ]) {
    await page.keyboard.press(`Control+${key}`);
    await shows(page, "#population", population);
  }
});

inATab("the keyboard alone can draw and step", async (page) => {
  await page.locator("#board").focus();
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowDown", "Enter", "n"]) await page.keyboard.press(key);
  await shows(page, "#population", "4");
});

inATab("Undo brings back the edits that Step back and Reset set aside", async (page) => {
  await pick(page, "Block");
  await goTo(page, 5);
  await press(page, "Draw");
  await dragOver(page, [5.5, 0.5], [7.5, 0.5]);
  await shows(page, "#population", "7");
  for (const name of ["Step back", "Reset"]) {
    await press(page, name);
    await says(page, "Undo brings them back");
    await shows(page, "#population", "4");
    await press(page, "Undo");
    await shows(page, "#generation", "5");
    assert.equal(await cells(page), "0,0 2o$2o4b3o!");
  }
});

inATab("a selection is turned, flipped, filled and cleared", async (page) => {
  await selectThePentomino(page);
  for (const [name, rows] of [
    ["Turn", "0,0 bo9b2o$3o8b2o$2bo!"],
    ["Flip left to right", "0,0 bo9b2o$3o8b2o$o!"],
    ["Flip top to bottom", "0,0 o10b2o$3o8b2o$bo!"],
    ["Fill", "0,0 3o8b2o$3o8b2o$3o!"],
    ["Clear the selection", "11,0 2o$2o!"],
  ]) {
    await press(page, name);
    assert.equal(await cells(page), rows, name);
  }
});

inATab("a selection is dragged over other cells without taking them, in one edit", async (page) => {
  await selectThePentomino(page);
  await soon(async () => assert(await button(page, "Cut").isEnabled()));
  await dragOver(page, [-5, 0], [9, 0]);
  assert.equal(await cells(page), "11,0 2o2b2o$2ob2o$4bo!");
  await press(page, "Undo");
  assert.equal(await cells(page), "0,0 b2o8b2o$2o9b2o$bo!");
});

inATab("a cut is RLE on the clipboard, and a paste is shown before it is placed", async (page) => {
  await selectThePentomino(page);
  await press(page, "Cut");
  await says(page, "on the clipboard");
  assert.equal(await clipboard(page), "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n");
  await page.keyboard.press("Control+v");
  await soon(async () => assert(await paintedBox(page, "held")));
  await shows(page, "#population", "4");
  await clickAt(page, [0, 4]);
  assert.equal(await cells(page), "5,0 6b2o$6b2o3$b2o$2o$bo!");
});

inATab("a paste on a blank board keeps the chosen rule and grid, unless it names its own", async (page) => {
  await enter(page, "Rule", "WireWorld");
  await setGrid(page, "torus", "20x10");
  await page.locator("#board").focus();
  for (const [text, inForce, rows] of [
    ["x = 3, y = 1\nBAC!", "WireWorld on a 20×10 torus", "-1,0 BAC!"],
    [".O.\n..O\nOOO", "WireWorld on a 20×10 torus", "-1,-1 .A$2.A$3A!"],
    ["x = 3, y = 1, rule = B3/S23\n3o!", "B3/S23 on a 20×10 torus", "-1,0 3o!"],
    ["x = 2, y = 1, rule = B36/S23:P8,8\n2o!", "B36/S23 on a 8×8 grid", "-1,0 2o!"],
  ]) {
    await paste(page, text);
    await soon(async () => assert.equal(await cells(page), rows));
    await shows(page, "#in-force", inForce);
    await press(page, "Undo");
    await shows(page, "#population", "0");
  }
  await paste(page, "21o!");
  await says(page, "does not fit that grid");
});

inATab("a paste opens on a blank board, and on another says if its rule differs", async (page) => {
  await paste(page, "[code]\nx = 3, y = 1, rule = B36/S23\n3o!\n[/code]");
  await page.getByText("B36/S23 on the infinite plane").waitFor();
  await paste(page, "x = 2, y = 2, rule = Life\n2o$2o!");
  await says(page, "It was made for B3/S23, and this board runs B36/S23");
  await page.keyboard.press("Escape");
  assert.equal(await cells(page), "0,0 3o!");
});
