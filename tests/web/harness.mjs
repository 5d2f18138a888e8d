// Runs chalknet-cli and Chromium for the tests of published pages.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */

/** @type {Device} */
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
/** @type {Device} */
export const DESKTOP = { viewport: { width: 1366, height: 768 } };

const PATIENCE = 120_000;

export const folder = mkdtempSync(join(tmpdir(), "chalknet-web-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
  timeout: PATIENCE,
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs a command in `folder`, and returns what it printed.
 * @param {...string} words
 */
export function cli(...words) {
  const done = spawnSync(process.env.CHALKNET_CLI ?? "chalknet-cli", words, { cwd: folder, encoding: "utf-8" });

  assert.equal(done.status, 0, done.stderr);
  return done.stdout;
}

/**
 * Visits a page of `folder`. A fault of its script, a dialog or a request for any other file fails the test.
 * @param {string} address such as "page.html#3"
 * @param {Device} device
 * @param {(page: Page) => Promise<void>} use
 */
export async function visit(address, device, use) {
  const context = await browser.newContext({ offline: true, ...device });
  const page = await context.newPage();
  const url = `${pathToFileURL(folder)}/${address}`;
  /** @type {string[]} */
  const faults = [];

  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => dialog.dismiss().then(() => faults.push(dialog.message())));
  page.on("request", (request) => request.url().split("#")[0] !== url.split("#")[0] && faults.push(request.url()));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}
