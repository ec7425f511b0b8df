// Starts the page's two transports, and browsers.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const target = process.env.LIFE_BUILDS ?? join(import.meta.dirname, "../../target");
export const gollyPatterns = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
const FOLDER = "/any/folder/";
/** Like many servers, this one does not know the type of WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export function onThePath(name) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return places.find(existsSync);
}

export const chromiumPath = () => process.env.CHROMIUM ?? onThePath("chromium");
export const launch = () => chromium.launch({ executablePath: chromiumPath() });

/** Runs `life serve` from the build in `target/PROFILE`. */
export async function serve(profile, ...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(join(target, profile, "life"), ["serve", ...port, ...words], { stdio: ["ignore", "pipe", 2] });
  const [address] = await once(createInterface(server.stdout), "line");
  const ended = once(server, "exit");
  return { address, stop: () => (server.kill("SIGKILL"), ended) };
}

/** Serves `target/site` as static files, from a folder. */
export async function serveSite() {
  const server = createServer(async ({ url }, response) => {
    const name = url === FOLDER ? "index.html" : basename(url);
    const content = url.startsWith(FOLDER) && (await readFile(join(target, "site", name)).catch(() => false));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, stop };
}

/** Opens the page, and waits for its first frame. */
export async function visit(page, address) {
  await page.goto(address);
  await page.locator("#speed-text", { hasText: "gen" }).waitFor();
}
