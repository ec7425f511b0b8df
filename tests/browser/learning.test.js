// What a learner asks of the page, and how it answers. These run in Firefox too.

import assert from "node:assert/strict";

import {
  drop,
  enter,
  everywhere,
  goTo,
  hasFocus,
  paints,
  PHONE,
  reload,
  shows,
  textOf,
  type,
  valueOf,
} from "./everywhere.js";

const isFollowing = (page) => page.waitForSelector('#follow[aria-pressed="true"]');
const centreOf = async (page) =>
  /at (-?\d+),(-?\d+)/
    .exec(await textOf(page, "#where"))
    .slice(1)
    .map(Number);

async function middleOfBoard(page) {
  const { x, y, width, height } = await (await page.$("#board")).boundingBox();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

everywhere(
  "a link with a full stop opens, jumps far and outlasts a reload",
  async (page) => {
    await shows(page, "#population", /^36$/);
    await goTo(page, 1e12);
    await reload(page);
    await shows(page, "#population", /^166,666,666,713$/);
    await page.click("#link");
    await shows(page, "#notice", /only on this computer/);
  },
  { link: "gosper-glider-gun)." },
);

everywhere(
  "the answer is about the whole run, and stays until the board changes",
  async (page) => {
    await goTo(page, 500);
    await page.click("[data-do=identify]");
    await shows(page, "#answer-lead", /^This pattern settles at generation 1103, with 116 cells\.$/);
    assert.equal(await textOf(page, "#ending"), "");
    await goTo(page, 2000);
    await shows(page, "#ending", /settled at generation 1103/);
    assert.match(await textOf(page, "#answer"), /1103.*8 × Block/s);
    await shows(page, "#peak", /^peak 319$/);

    await reload(page);
    await shows(page, "#peak", /^peak 116 since generation 2,000$/);
    await page.click("[data-do=identify]");
    await shows(page, "#answer-lead", /1103/);
    await enter(page, "#search", "diehard");
    await shows(page, "#answer-lead", /^$/);
    await goTo(page, 200);
    await shows(page, "#ending", /died out at generation 130/);
  },
  { link: "r-pentomino" },
);

everywhere(
  "Follow outlasts a zoom and a reload, with the speed, and ends with a drag",
  async (page) => {
    await shows(page, "#name", /Robin/);
    await page.keyboard.press("o");
    await isFollowing(page);
    const [x, y] = await centreOf(page);
    await page.keyboard.press("+");
    await page.keyboard.press("+");
    await page.focus("#speed");
    await page.keyboard.press("ArrowRight");
    await goTo(page, 6000);
    await reload(page);
    await shows(page, "#generation", /6,000/);
    await shows(page, "#speed-text", /^16 gen/);
    await isFollowing(page);
    // It moves 2 cells one way and 1 the other in 6 generations.
    const [laterX, laterY] = await centreOf(page);
    assert(Math.abs(Math.hypot(laterX - x, laterY - y) - Math.hypot(2000, 1000)) < 10);

    const [left, top] = await middleOfBoard(page);
    await page.mouse.move(left, top);
    await page.mouse.down();
    await page.mouse.move(left + 80, top, { steps: 4 });
    await page.mouse.up();
    await page.waitForSelector('#follow[aria-pressed="false"]');
    await goTo(page, 9000);
    await page.locator("[data-do=findPattern]").click();
    await isFollowing(page);
  },
  { link: "sir-robin" },
);

everywhere(
  "a phone's first screen has patterns to tap, and a pinch keeps Follow",
  async (page) => {
    assert(await (await page.$("#starters button")).isIntersectingViewport({ threshold: 1 }));
    await page.click("#starters button");
    await shows(page, "#name", /^Glider$/);
    await page.click("#follow");
    await isFollowing(page);
    await page.$eval("#board", (board) => {
      const { left, top } = board.getBoundingClientRect();
      // Only a real pointer can be captured.
      board.setPointerCapture = () => {};
      const touch = (kind, pointerId, x) =>
        board.dispatchEvent(new PointerEvent(kind, { pointerId, clientX: left + x, clientY: top + 99 }));
      touch("pointerdown", 1, 10);
      touch("pointermove", 1, 20);
      touch("pointerdown", 2, 350);
      for (const x of [200, 120, 70, 40, 25, 18]) touch("pointermove", 2, x);
      touch("pointerup", 2, 18);
      touch("pointermove", 1, 90);
      touch("pointerup", 1, 90);
    });
    await shows(page, "#where", /1:\d/);
    await goTo(page, 40_000);
    await shows(page, "#where", /at 1000\d,1000\d/);
  },
  { viewport: PHONE },
);

everywhere("Stop on the way back leaves the generation alone", async (page) => {
  await drop(page, { "seeds.rle": "x = 2, y = 4, rule = B2/S\n2o$bo2$2o!" });
  await shows(page, "#population", /^5$/);
  await enter(page, "#go-to input", "1e15");
  await page.waitForSelector("#jumping:not([hidden])");
  await new Promise((resolve) => setTimeout(resolve, 1500));
  await page.keyboard.press("Escape");
  await shows(page, "#generation", /^[1-9]/);
  const numberShown = async () => Number((await textOf(page, "#generation")).replaceAll(",", ""));
  const reached = await numberShown();
  await page.keyboard.press("b");
  await page.waitForSelector("#jumping:not([hidden])");
  await page.keyboard.press("Escape");
  await page.waitForSelector("#jumping[hidden]");
  // The step may just have ended.
  assert((await numberShown()) >= reached - 1);
});

everywhere("the library is searched and walked by keyboard", async (page) => {
  for (const [query, name] of [
    ["Bosco's rule", /^Bosco/],
    ["gosper glidder", /^Gosper/],
    ["still lives", /^(Block|Tub)$/],
  ]) {
    await enter(page, "#search", query);
    await shows(page, "#name", name);
    await hasFocus(page, "#board");
  }
  // All at once, since the results for the first few letters would pass for those of the word.
  await type(page, "#search", "");
  await page.evaluate(() => document.execCommand("insertText", false, "spaceship"));
  await shows(page, "#patterns .kind", /^Spaceship/);
  const second = await textOf(page, "#patterns li:nth-child(2) strong");
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "ArrowLeft", " "]) await page.keyboard.press(key);
  await shows(page, "#name", new RegExp(`^${second}$`));
  assert.equal(await textOf(page, "#run"), "Run");
  await page.keyboard.press("Tab");
  await page.waitForSelector("aside:focus-within");

  await page.focus("#rule input");
  await page.keyboard.press("Escape");
  await hasFocus(page, "#board");
  await page.keyboard.press(" ");
  await shows(page, "#run", /Pause/);
});

everywhere("every state can be seen, has a key and keeps its colour when zoomed out", async (page) => {
  const table = "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,1";
  await drop(page, {
    "Tint.rule": `@RULE Tint\n${table}\n@COLORS\n1 255 255 255\n2 255 0 0\n3 15 23 42\n`,
    "tint.rle": `x = 24, y = 8, rule = Tint\n${"8A8B8C$".repeat(8)}!`,
  });
  await shows(page, "#colours", /^state 1state 2state 3$/);
  // The board is dark in both themes, and the third state is made lighter than it.
  const colours = ["15,23,42", "255,255,255", "255,0,0", "79,87,106"];
  await paints(page, colours);
  for (let presses = 0; presses < 6; presses++) await page.click("#zoom-out");
  await shows(page, "#where", /1:4$/);
  await paints(page, colours);

  await page.click("[data-do=clear]");
  await enter(page, "#rule input", "/2/3");
  await shows(page, "#rule-name", /^Brian's Brain/);
});

everywhere("what is typed outlasts a mistake and another row's Set, and placing wraps", async (page) => {
  await enter(page, "#rule input", "B36/S2x3");
  await page.waitForSelector("#notice.alarm:not([hidden])");
  await hasFocus(page, "#rule input");
  await page.select("#grid select", "torus");
  await type(page, "#grid input", "10x10");
  await page.click("#grid button");
  await shows(page, "#in-force", /10×10 torus/);
  assert.equal(await valueOf(page, "#rule input"), "B36/S2x3");

  await page.click("#patterns li button:last-child");
  await page.waitForSelector("#placing:not([hidden])");
  await enter(page, "#placing input", "4,four");
  await page.waitForSelector("#notice.alarm:not([hidden])");
  assert.equal(await valueOf(page, "#placing input"), "4,four");
  await enter(page, "#placing input", "4,4");
  await shows(page, "#population", /^5$/);
});

everywhere("all comments can be read, and each of several files is used or named", async (page) => {
  const comments = Array.from({ length: 40 }, (_, line) => `#C ${"word ".repeat(80)}end ${line}\n`).join("");
  await drop(page, {
    "long.rle": `${comments}x = 3, y = 1\n3o!`,
    "Bad.rule": "@RULE Bad\n@TABLE\n?",
    "b.rle": "o!",
    "c.rle": "o!",
  });
  await shows(page, "#comments", /end 0\n[^]*end 39$/);
  await shows(page, "#notice", /(?=[^]*Bad\.rule)[^]*b\.rle, c\.rle were left out/);
});

everywhere("an erased board is empty, and Earlier boards has no copies or empty boards", async (page) => {
  const lists = (count) =>
    page.waitForFunction((count) => document.querySelectorAll("#earlier-boards li").length === count, {}, count);
  await page.click("#tool-draw");
  await page.mouse.click(...(await middleOfBoard(page)));
  await shows(page, "#population", /^1$/);
  await page.mouse.click(...(await middleOfBoard(page)));
  await page.waitForSelector("#welcome:not([hidden])");

  for (const generation of [1, 2]) {
    await drop(page, { "row.rle": "#N Row\n3o!" });
    await shows(page, "#generation", /^0$/);
    await goTo(page, generation);
  }
  await enter(page, "#search", "pulsar");
  await shows(page, "#name", /Pulsar/);
  await lists(1);
  await page.click("#earlier-boards button");
  await shows(page, "#name", /Row/);
  await lists(0);
});

everywhere(
  "a parent is found, and one step gives the pattern again",
  async (page) => {
    await shows(page, "#population", /^48$/);
    await page.click('[data-do="findParent"]');
    await shows(page, "#notice", /This is a parent/);
    await shows(page, "#population", /^(?!48$)\d+$/);
    await page.click('[data-do="step"]');
    await shows(page, "#population", /^48$/);
  },
  { link: "pulsar" },
);
