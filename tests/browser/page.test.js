import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { text } from "node:stream/consumers";

import { launch, serve, visit } from "./harness.js";

let browser, server, address;
before(async () => ([browser, { server, address }] = await Promise.all([launch(), serve("debug")])));
after(() => Promise.all([browser.close(), server.kill()]));

/** A test with a tab of its own, which fails on any error in the page. */
function inATab(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1300, height: 800 }, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    try {
      await visit(page, address);
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await page.close();
    }
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shows = (page, id, value) => page.locator(id).getByText(value, { exact: true }).waitFor();
const open = (page, name, content) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return text(await download.createReadStream());
}

/** The live cells that the canvas shows at 16 pixels a cell, counted from the one in its middle. */
function cellsOnCanvas(page) {
  return page.locator("#board").evaluate((canvas) => {
    const cells = [];
    for (let y = -8; y <= 8; y++) {
      for (let x = -8; x <= 8; x++) {
        const at = [canvas.width / 2 + 16 * x, canvas.height / 2 + 16 * y];
        if (canvas.getContext("2d").getImageData(...at, 1, 1).data[3] === 255) cells.push([x, y]);
      }
    }
    return cells;
  });
}

// prettier-ignore
const gliderAt = (x, y) => [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].map((cell) => [cell[0] + x, cell[1] + y]);

inATab("a glider is placed with a click, and four steps move it on the canvas", async (page) => {
  await page.getByLabel("Search the library").fill("smallest spaceship");
  await page.getByRole("button", { name: /^Glider Spaceship/ }).click();
  await page.getByText("Click to place it.").waitFor();
  const { width, height } = await page.locator("#board").boundingBox();
  await page.locator("#board").click({ position: { x: width / 2 - 3 * 16, y: height / 2 } });
  await shows(page, "#population", "5");
  assert.deepEqual(await cellsOnCanvas(page), gliderAt(-4, -1));
  for (let step = 0; step < 4; step++) await press(page, "Step");
  await shows(page, "#generation", "4");
  assert.deepEqual(await cellsOnCanvas(page), gliderAt(-3, 0));
  await press(page, "What is this pattern?");
  await page.getByText("spaceship, period 4, c/4 diagonal").waitFor();
});

inATab("a pattern is turned, placed at a typed point and sent far ahead", async (page) => {
  await page.getByRole("button", { name: /^Glider Spaceship/ }).click();
  await press(page, "Flip");
  await enter(page, "Or at", "10,-4");
  await enter(page, "Go to generation", "4e12");
  await shows(page, "#generation", "4,000,000,000,000");
  const header = "#CXRLE Pos=-999999999990,999999999996 Gen=4000000000000\nx = 3, y = 3, rule = B3/S23\n";
  assert.equal(await downloaded(page, "Download RLE"), `${header}bo$o$3o!\n`);
});

inATab("a file that is opened downloads the same", async (page) => {
  const file = "#CXRLE Pos=-3,2 Gen=7\n#N Three\n#C Its comment.\nx = 3, y = 1, rule = B36/S23:T20,10\n3o!\n";
  await open(page, "three.rle", file);
  await shows(page, "#generation", "7");
  assert.equal(await page.getByLabel("Size of the grid").inputValue(), "20x10");
  assert.equal(await downloaded(page, "Download RLE"), file);
  assert.match(await downloaded(page, "Download macrocell"), /^\[M2\].*#G 7\n/s);
  assert.match(await downloaded(page, "Download picture"), /^.PNG/);
});

inATab("a bad file or rule shows the command line's message and changes nothing", async (page) => {
  await open(page, "good.rle", "2o$2o!");
  await shows(page, "#population", "4");
  await open(page, "bad.rle", "x = 3, y = 3\nbo$2b?$3o!");
  await page.getByText("bad.rle:2:6: unexpected '?'").waitFor();
  await enter(page, "Rule", "345/2/4");
  await page.getByText("345/2/4 is a Generations rule").waitFor();
  assert.equal(await downloaded(page, "Download RLE"), "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
});

inATab("markup in a name stays text", async (page) => {
  const markup = '<img src="x" onerror="alert(1)"><b>bold</b>';
  await open(page, "a.rle", `#N ${markup}\n#C ${markup}\no!`);
  await shows(page, "#name", markup);
  await open(page, `${markup}.rle`, "?");
  await page.locator("#notice").getByText(markup).waitFor();
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
});

inATab("a stroke draws a line, and one undo takes it back", async (page) => {
  await page.getByLabel("draws").check();
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 9 * 16, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await shows(page, "#population", "10");
  await press(page, "Undo");
  await shows(page, "#population", "0");
});

inATab("the keyboard alone can draw and step, and another tab is untouched", async (page) => {
  await page.locator("#board").focus();
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowDown", "Enter", "n"]) await page.keyboard.press(key);
  await shows(page, "#population", "4");
  const other = await browser.newPage();
  await visit(other, address);
  assert.equal(await other.locator("#population").textContent(), "0");
  await other.close();
});

inATab("a jump that could never end shows progress and stops", async (page) => {
  await open(page, "seeds.rle", "x = 2, y = 4, rule = B2/S\n2o$bo2$2o!");
  await shows(page, "#population", "5");
  await enter(page, "Go to generation", "1e15");
  await page.getByText(/^Generation [1-9].* of 1,000,000,000,000,000/).waitFor();
  await press(page, "Stop");
  await page.locator("#jumping").waitFor({ state: "hidden" });
  assert.notEqual(await page.locator("#generation").textContent(), "0");
});

inATab(
  "at phone width nothing sticks out, and a tap toggles a cell",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.locator("#board").tap();
    await shows(page, "#brief", "Generation 0, population 1");
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true },
);

test("a ninth tab is refused until one closes, and a lost server is announced", async () => {
  const own = await serve("debug");
  try {
    const context = await browser.newContext();
    for (let tab = 0; tab < 8; tab++) await visit(await context.newPage(), own.address);
    const ninth = await context.newPage();
    await ninth.goto(own.address);
    await ninth.getByText("8 tabs are open already").waitFor();
    await context.pages()[0].close();
    await visit(ninth, own.address);
    own.server.kill("SIGINT");
    await ninth.getByText("The server has stopped").waitFor();
  } finally {
    own.server.kill();
  }
});
