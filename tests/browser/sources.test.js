// The sources that are given to `life serve` go only to the address that it printed.

import assert from "node:assert/strict";

import { visit } from "./harness.js";
import { copiedLink, goTo, inATab, reload, says, shows, startServer, stopServer } from "./user.js";

const WITH_A_PULSAR = { only: "server", sources: ["pulsar"] };

inATab(
  "an address without the key, or with another, gets a blank board",
  async (page, { address }) => {
    await shows(page, "#population", "48");
    const { origin } = new URL(address);
    for (const guess of [origin, `${origin}/?key=`, address.slice(0, -1)]) {
      const other = await page.context().newPage();
      await visit(other, guess);
      await says(other, "open the address that it printed");
      await shows(other, "#population", "0");
    }
  },
  WITH_A_PULSAR,
);

inATab(
  "neither the address bar nor a copied link has the key, and the link opens",
  async (page, { address }) => {
    const { origin } = new URL(address);
    assert.equal(page.url(), `${origin}/`);
    assert.equal(await copiedLink(page), `${origin}/#pulsar`);
    const other = await page.context().newPage();
    await visit(other, `${origin}/#pulsar`);
    await shows(other, "#population", "48");
  },
  WITH_A_PULSAR,
);

inATab(
  "a page with the key of an earlier server goes on with its board",
  async (page, host) => {
    await goTo(page, 1);
    await reload(page);
    await shows(page, "#population", "56");
    const earlier = host.address;
    await stopServer(page, host);
    await startServer(page, host, "pulsar");
    assert.notEqual(host.address, earlier);
    await goTo(page, 2);
    await shows(page, "#population", "72");
  },
  WITH_A_PULSAR,
);
