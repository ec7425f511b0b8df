// A learner's first minute.

import assert from "node:assert/strict";

import {
  answers,
  button,
  cells,
  clickAt,
  downloaded,
  enter,
  goTo,
  inATab,
  open,
  paintedBox,
  PHONE,
  pick,
  pointAt,
  press,
  says,
  shows,
  soon,
} from "./user.js";

const SEEDS = "x = 2, y = 4, rule = B2/S\n2o$bo2$2o!";

const isInClearView = (box) => box && box.left > 0.1 && box.top > 0.1 && box.right < 0.9 && box.bottom < 0.9;
const expectClearView = (page) => soon(async () => assert(isInClearView(await paintedBox(page, "accent"))));

inATab("Glider and then Run, as the welcome says, shows a glider that moves", async (page) => {
  await page.getByText("such as Glider, and then press Run").waitFor();
  await pick(page, "Glider");
  await shows(page, "#population", "5");
  const before = await paintedBox(page, "accent");
  await press(page, "Run");
  await page.locator("#generation", { hasText: /^\d\d/ }).waitFor();
  await press(page, "Pause");
  const later = await paintedBox(page, "accent");
  assert(later.left > before.left && later.top > before.top);
  await press(page, "What is this pattern?");
  await answers(page, "spaceship, period 4, c/4 diagonal");
});

inATab("a pattern is added, turned, placed at a typed point and sent far ahead", async (page) => {
  await press(page, "Add Glider to the board");
  await press(page, "Flip");
  await enter(page, "Or at", "10 -4");
  await enter(page, "Go to generation", "4,000,000,000,000");
  await shows(page, "#generation", "4,000,000,000,000");
  assert.equal(await cells(page), "-999999999990,999999999996 bo$o$3o!");
});

inATab("clicks and double clicks change no cell, even after drawing or placing", async (page) => {
  await press(page, "Draw");
  await pick(page, "Glider");
  await clickAt(page, [0, 0]);
  await clickAt(page, [5, 5], { clickCount: 2 });
  assert.equal(await cells(page), "0,0 bo$2bo$3o!");
  await press(page, "Fit");
  await press(page, "Draw");
  await press(page, "Add Block to the board");
  await page.getByText("Click to place it.").waitFor();
  await clickAt(page, [8, 0], { clickCount: 2 });
  assert.equal(await cells(page), "0,0 bo6b2o$2bo5b2o$3o!");
});

inATab("keys work with the focus on a button or a slider, and not in a text field", async (page) => {
  await pick(page, "Glider");
  await page.keyboard.press("n");
  await shows(page, "#generation", "1");
  await page.getByLabel("Search the library").pressSequentially("n n");
  await page.getByLabel("Speed").focus();
  await page.keyboard.press("n");
  await shows(page, "#generation", "2");
  await press(page, "Reset");
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
});

inATab("Step and Step back undo each other at any speed", async (page) => {
  await pick(page, "R-pentomino");
  await page.getByLabel("Speed").fill("10");
  await page.getByText("steps of 32").waitFor();
  await goTo(page, 100);
  const before = await cells(page);
  await press(page, "Step");
  await shows(page, "#generation", "101");
  await press(page, "Step back");
  await shows(page, "#generation", "100");
  assert.equal(await cells(page), before);
});

inATab("Follow keeps a glider clear of the edges, through zooms", async (page) => {
  await pick(page, "Glider");
  await press(page, "Follow");
  for (const generation of [40, 64, 80, 1e6]) {
    await goTo(page, generation);
    await expectClearView(page);
  }
  await page.mouse.move(...(await pointAt(page, [-18, -14])));
  for (const turn of [100, 100, -100, -100, -100]) await page.mouse.wheel(0, turn);
  await goTo(page, 1_000_001);
  await expectClearView(page);
  assert.equal(await button(page, "Follow").getAttribute("aria-pressed"), "true");
});

inATab("Reset, Clear and a new pattern bring the view back", async (page) => {
  for (const bringBack of [() => press(page, "Reset"), () => pick(page, "Block"), () => press(page, "Clear")]) {
    await pick(page, "R-pentomino");
    await goTo(page, 1e12);
    await press(page, "Fit");
    await page.locator("#where", { hasText: "1:2^" }).waitFor();
    await bringBack();
    await page.locator("#where", { hasText: /^at -?\d,-?\d$/ }).waitFor();
  }
});

inATab("a pattern that has left the view can be found", async (page) => {
  await pick(page, "Glider");
  await goTo(page, 1000);
  await press(page, "Show it");
  await expectClearView(page);
});

inATab("the chart has the true peak or says that it may not, and starts afresh", async (page) => {
  await pick(page, "R-pentomino");
  await goTo(page, 1103);
  await page.getByText("peak 319").waitFor();
  await pick(page, "R-pentomino");
  await page.getByText("peak 5").waitFor();
  await goTo(page, 1e9);
  await page.getByText("highest counted 116").waitFor();
  const isMiddleBlank = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(20, 0, canvas.width - 40, canvas.height)
      .data.every((byte) => byte === 0);
  assert(await page.locator("#chart").evaluate(isMiddleBlank));
  await open(page, "later.rle", "#CXRLE Gen=2000000000\n2o$2o!");
  await page.getByText("peak 4").waitFor();
});

inATab("the rule in force is shown and explained, and its start stays for Reset", async (page) => {
  const field = page.getByLabel("Rule", { exact: true });
  await pick(page, "Glider");
  await goTo(page, 8);
  await enter(page, "Rule", "HighLife");
  await page.getByText("with 3 or 6 live neighbours is born").waitFor();
  await enter(page, "Rule", "345/2/400");
  await says(page, "has from 2 to 256 states");
  await field.fill("Seeds");
  await page.keyboard.press("Escape");
  await press(page, "Reset");
  await shows(page, "#generation", "0");
  assert.equal(await field.inputValue(), "B36/S23");
  assert.match(await downloaded(page), /rule = B36\/S23\nbo\$2bo\$3o!/);
});

inATab("a grid centres a pattern that fits, and one that is refused is not shown", async (page) => {
  await pick(page, "Glider");
  await goTo(page, 400);
  await page.getByLabel("Kind of grid").selectOption("torus");
  await enter(page, "Size of the grid", "10 20");
  await page.getByText("B3/S23 on a 10×20 torus").waitFor();
  assert.equal(await cells(page), "-1,-1 bo$2bo$3o!");
  await enter(page, "Size of the grid", "2x2");
  await says(page, "the pattern is 3x3, and does not fit that grid");
  await page.getByText("B3/S23 on a 10×20 torus").waitFor();
});

inATab("a second Enter after a field does not edit the board", async (page) => {
  await pick(page, "Glider");
  await goTo(page, 4);
  await page.keyboard.press("Enter");
  await page.keyboard.press("n");
  await shows(page, "#generation", "5");
  assert.equal(await cells(page), "1,2 obo$b2o$bo!");
});

inATab("an inquiry ends when it is stopped or the cells change", async (page) => {
  const status = page.getByText("Identifying…");
  await open(page, "seeds.rle", SEEDS);
  for (const end of ["Stop identifying", "Clear"]) {
    await press(page, "What is this pattern?");
    await status.waitFor();
    await press(page, end);
    await status.waitFor({ state: "hidden" });
  }
});

inATab("a jump that could never end shows progress and stops", async (page) => {
  await open(page, "seeds.rle", SEEDS);
  await shows(page, "#population", "5");
  await enter(page, "Go to generation", "1e15");
  await page.getByText(/^Generation [1-9].* of 1,000,000,000,000,000/).waitFor();
  await press(page, "Stop");
  await page.locator("#jumping").waitFor({ state: "hidden" });
  assert.notEqual(await page.locator("#generation").textContent(), "0");
});

inATab(
  "running out of memory is a message, and the start is still there",
  async (page) => {
    await open(page, "seeds.rle", SEEDS);
    await enter(page, "Go to generation", "1e15");
    await says(page, "out of memory");
    await press(page, "Reset");
    assert.equal(await cells(page), "0,0 2o$bo2$2o!");
  },
  { isShortOfMemory: true },
);

inATab("the search knows plurals and periods", async (page) => {
  const kinds = () => page.locator("#patterns .kind").allTextContents();
  for (const [query, kind, count] of [
    ["guns", /^Gun/, 2],
    ["oscillators", /^Oscillator/, 15],
    ["period 2", /./, 5],
  ]) {
    await page.getByLabel("Search the library").fill(query);
    await soon(async () => assert((await kinds()).length < 20));
    await soon(async () => assert.equal((await kinds()).filter((found) => kind.test(found)).length, count));
  }
});

inATab(
  "on a phone the tools are in view with the board, targets are 44 pixels, and messages show",
  async (page) => {
    const isInWindow = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight + 1;
    };
    for (const id of ["#tool-draw", "#undo", "#board", "#run"]) assert(await page.locator(id).evaluate(isInWindow), id);
    await button(page, "Draw").tap();
    await page.locator("#board").tap();
    await shows(page, "#brief", "Generation 0, population 1");

    await button(page, "Select").tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const tooSmall = (all) =>
      all.filter((one) => one.offsetWidth > 0 && Math.min(one.offsetWidth, one.offsetHeight) < 44);
    assert.deepEqual(await page.locator("button, input, select").evaluateAll(tooSmall), []);

    for (const cause of [() => enter(page, "Rule", "nonsense"), () => open(page, "bad.rle", "?!")]) {
      await cause();
      assert(await page.locator("#notice:visible").evaluate(isInWindow));
      await press(page, "Dismiss");
    }
  },
  PHONE,
);
