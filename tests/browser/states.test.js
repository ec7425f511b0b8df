// Rules with more states.

import assert from "node:assert/strict";

import { visit } from "./harness.js";
import {
  cells,
  clickAt,
  enter,
  inATab,
  open,
  paintedBox,
  paste,
  pick,
  press,
  reload,
  says,
  shows,
  soon,
} from "./user.js";

const FADE =
  "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@COLORS\n2 9 200 30";
const DOT = "x = 1, y = 1, rule = Fade\nA!";
const asFile = ([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

inATab("the editor draws in any state, and a click in another state repaints", async (page) => {
  await enter(page, "Rule", "WireWorld");
  await page.getByLabel("The state to draw").selectOption("3 wire");
  for (const x of [0, 1, 2]) await clickAt(page, [x, 0]);
  await page.getByLabel("The state to draw").selectOption("1 electron head");
  await clickAt(page, [0, 0]);
  await press(page, "Step");
  await shows(page, "#generation", "1");
  assert.equal(await cells(page), "0,0 BAC!");
  await pick(page, "Glider");
  await page.getByLabel("The state to draw").waitFor({ state: "hidden" });
});

inATab("a rule file opens with its pattern, gives its colours, and outlasts a reload", async (page, host) => {
  await open(page, "dot.rle", DOT);
  await says(page, "open that with the pattern");
  await page.locator("#file").setInputFiles(Object.entries({ "dot.rle": DOT, "Fade.rule": FADE }).map(asFile));
  await shows(page, "#population", "1");
  await visit(page, host.address);
  await shows(page, "#population", "1");
  await page.evaluate(() => document.documentElement.style.setProperty("--faded", "#09c81e"));
  assert.equal(await paintedBox(page, "faded"), null);
  await press(page, "Step");
  await soon(async () => assert.notEqual(await paintedBox(page, "faded"), null));
});

inATab("after a reload, patterns and the Rule field still find the rule files", async (page) => {
  const runs = (rule) => shows(page, "#in-force", `${rule} on the infinite plane`);
  await open(page, "dot.rle", `${DOT}\n${FADE}`);
  await runs("Fade");
  await open(page, "Spare.rule", FADE.replace("Fade", "Spare"));
  await says(page, "The rule Spare is ready");
  await reload(page);
  await runs("Fade");
  await paste(page, DOT);
  await press(page, "Cancel");
  await enter(page, "Rule", "Spare");
  await runs("Spare");
  await reload(page);
  await enter(page, "Rule", "Fade");
  await runs("Fade");
});

inATab("a rule file with only colours lends them to its rule, and they outlast a reload", async (page) => {
  const isPainted = () =>
    soon(async () => {
      await page.evaluate(() => document.documentElement.style.setProperty("--lent", "#09c81e"));
      assert.notEqual(await paintedBox(page, "lent"), null);
    });
  await open(page, "wire.rle", "x = 3, y = 1, rule = WireWorld\n3C!");
  await open(page, "WireWorld.rule", "@RULE WireWorld\n@COLORS\n3 9 200 30");
  await isPainted();
  await reload(page);
  await isPainted();
});
