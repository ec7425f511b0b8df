// Starts `life serve` and Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/** The first of `CHROMIUM` and a `chromium` on the path. */
export function chromiumPath() {
  const onThePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onThePath.find(existsSync);
}

export const launch = () => chromium.launch({ executablePath: chromiumPath() });

/** Serves `words` from the build in `target/PROFILE`, and gives the process and its address. */
export async function serve(profile, ...words) {
  const life = join(import.meta.dirname, "../../target", profile, "life");
  const server = spawn(life, ["serve", "--port", "0", ...words], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface(server.stdout), "line");
  return { server, address };
}

/** Opens the page, and waits for its first frame. */
export async function visit(page, address) {
  await page.goto(address);
  await page.locator("#speed-text", { hasText: "gen" }).waitFor();
}
