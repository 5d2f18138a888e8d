// A student does homework in Chromium, and the hand-in is marked.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cli, DESKTOP, folder, PHONE, visit } from "./harness.mjs";

const STUDENT = "Eva O'Malá <b>";

/** @param {string} algorithm */
function setHomework(algorithm) {
  const file = `${algorithm}.assignment`;

  writeFileSync(join(folder, "class.txt"), `\ufeffJan\r\n${STUDENT}\r\n`);
  cli("assign", "--algorithm", algorithm, "--students", "class.txt", "-o", file);
  cli("publish", file, "-o", `${algorithm}.html`);

  /** @type {{ id: string, answer: number | string }[]} */
  const key = JSON.parse(cli("key", file, "--student", STUDENT, "--json")).questions;
  return key;
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} into the folder of hand-ins
 */
async function handIn(page, into) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#hand-in")]);
  const path = join(folder, into, download.suggestedFilename());

  assert.match(path, /\.answers$/);
  await download.saveAs(path);
  return path;
}

test("work survives a reload, travels in a hand-in, and gets full marks", async () => {
  const key = setHomework("madaline");
  let path = "";

  await visit("madaline.html", PHONE, async (page) => {
    await page.selectOption("#student", STUDENT);
    for (const { id, answer } of key) {
      if (typeof answer === "number") await page.fill(`[name="${id}"]`, String(answer).replace(".", ","));
      else for (const word of answer.split(" ")) await page.check(`[name="${id}"][value="${word}"]`);
    }
    assert.equal(await page.locator("input:invalid").count(), 0);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
    await page.selectOption("#student", "Jan");
    assert.equal(await page.textContent("#progress"), `0 / ${key.length}`);
    await page.selectOption("#student", STUDENT);
    await page.reload();
    path = await handIn(page, "first");
  });
  await visit("madaline.html", DESKTOP, async (page) => {
    await page.setInputFiles("#earlier", path);
    await handIn(page, "second");
  });
  for (const handIns of ["first", "second"]) {
    const row = cli("mark", "madaline.assignment", handIns).split("\n")[2].split(",");

    assert.deepEqual([row[0], row[2], row[3], row[4]], [STUDENT, String(key.length), String(key.length), ""]);
  }
});

test("the page holds no answers", () => {
  const telling = setHomework("backprop")
    .map(({ answer }) => String(answer).replace("-", ""))
    .filter((text) => /\.\d{4}$/.test(text));
  // Coordinates may look like anything, so attributes that place things are left out.
  const page = readFileSync(join(folder, "backprop.html"), "utf-8").replace(/ (d|transform)=\\?['"][^'"]*/g, "");

  assert.ok(telling.length > 10);
  assert.deepEqual(telling.filter((text) => page.includes(text)), []);
});
