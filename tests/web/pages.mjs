// A published page, driven in Chromium as a student would.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { cli, DESKTOP, folder, PHONE, visit } from "./harness.mjs";

/** @typedef {import("./harness.mjs").Page} Page */

const HOSTILE = `</script></template><img src=x onerror="alert('1')"> &amp; <!--`;
const N_STOPS = 6;

cli("publish", fileURLToPath(new URL("walk.lesson", import.meta.url)), "-o", "walk.html");

/**
 * @param {Page} page
 * @param {number} stop
 */
async function expectStop(page, stop) {
  await page.locator("#count", { hasText: new RegExp(`^${stop} /`) }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} selector
 */
const textOf = (page, selector) => page.locator(`section:not([hidden]) ${selector}`).innerText();

/**
 * @param {Page} page
 * @param {number} across
 * @param {number} down
 */
async function swipe(page, across, down) {
  const session = await page.context().newCDPSession(page);
  /** @param {number} share */
  const at = (share) => [{ x: 195 + across * (share - 0.5), y: 400 + down * (share - 0.5) }];

  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(0.5) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(1) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`${name}: keys, buttons and the address walk both ways`, () =>
    visit("walk.html#2", device, async (page) => {
      assert.equal(await page.locator("#count").innerText(), `2 / ${N_STOPS}`);
      assert.equal(await textOf(page, "h2"), "2. One sample");
      for (const [key, stop] of Object.entries({ PageDown: 3, ArrowRight: 4, PageUp: 3, End: N_STOPS, Home: 1 })) {
        await page.keyboard.press(key);
        await expectStop(page, stop);
      }
      await page.keyboard.press("ArrowLeft");
      await page.getByRole("button", { name: "Next" }).click();
      await expectStop(page, 2);
      await page.getByRole("button", { name: "Show the answer" }).click();
      await expectStop(page, 3);
      await page.evaluate(() => (location.hash = "#5"));
      await expectStop(page, 5);
      assert.equal(await textOf(page, "h2"), "3. The line");
      await page.getByRole("button", { name: "Back" }).click();
      await expectStop(page, 4);
      assert.match(page.url(), /#4$/);
    }));

  test(`${name}: every stop fits the screen, in type that can be read`, () =>
    visit("walk.html", device, async (page) => {
      for (let stop = 1; stop <= N_STOPS; stop++) {
        await expectStop(page, stop);
        const { width, sizes } = await page.evaluate(() => ({
          width: document.documentElement.scrollWidth,
          sizes: [...document.querySelectorAll("text")].map((text) => {
            const matrix = text.getScreenCTM() ?? new DOMMatrix([0, 0, 0, 0, 0, 0]);
            return Number(text.getAttribute("font-size")) * Math.hypot(matrix.a, matrix.b);
          }),
        }));
        assert.equal(width, device.viewport?.width);
        assert.equal(sizes.length > 0, stop > 1);
        assert.ok(Math.min(...sizes) >= 10, `stop ${stop} has type of ${Math.min(...sizes)} px`);
        await page.keyboard.press("PageDown");
      }
    }));
}

test("a swipe turns, and a scroll does not", () =>
  visit("walk.html#2", PHONE, async (page) => {
    await swipe(page, -200, 10);
    await expectStop(page, 3);
    await swipe(page, -80, 300);
    await swipe(page, 200, 10);
    await expectStop(page, 2);
  }));

test("a phone can enlarge the network", () =>
  visit("walk.html#2", PHONE, async (page) => {
    await page.getByRole("button", { name: "Enlarge" }).click();
    assert.ok(await page.locator(".network figure").evaluate((figure) => figure.scrollWidth > 600));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }));

test("the numbers are those worked by hand, as text that can be selected", () =>
  visit("walk.html#3", DESKTOP, async (page) => {
    await page.keyboard.press("Control+a");
    const selected = await page.evaluate(() => String(getSelection()));

    // The first sample is (1; 1), so net = 0.25 + 0.5 − 0.125.
    assert.match(await textOf(page, ".formula"), /= 0\.625/);
    assert.match(selected, /Network/);
    assert.match(await page.locator(".network").ariaSnapshot(), /0\.625/);
  }));

test("an enlarged panel has the stage to itself, and a table is there", () =>
  visit("walk.html#5", DESKTOP, async (page) => {
    assert.equal(await page.locator("figure").count(), 1);
    assert.ok(await page.locator(".plot").evaluate((panel) => panel.clientWidth > 900));
    await page.keyboard.press("End");
    assert.match(await textOf(page, "table"), /Adaline[^]*Perceptron/);
  }));

test("pictures follow dark mode", () =>
  visit("walk.html#2", DESKTOP, async (page) => {
    await page.locator(".network text[fill='#1d1f27']").first().waitFor();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator(".network text[fill='#f4f5f7']").first().waitFor();
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(24, 25, 28)");
  }));

test("without scripts, the text of every page is there", () =>
  visit("walk.html", { ...PHONE, javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.getByRole("heading", { level: 2 }).count(), 4);
  }));

test("users' text stays text", () => {
  const xml = HOSTILE.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const cell = `"${HOSTILE.replaceAll('"', '""')}"`;

  writeFileSync(join(folder, "odd.csv"), `${cell},<b>,t\n0,0,<i>\n0,1,<i>\n1,0,<i>\n1,1,${cell}\n`);
  writeFileSync(
    join(folder, "odd.lesson"),
    `<lesson version="1"><title>${xml}</title><page><title>${xml}</title>
     <run data="odd.csv" algorithm="perceptron"/><go to="end"/><show table="trace"/><p>${xml}</p></page></lesson>`,
  );
  cli("publish", "odd.lesson", "-o", "odd.html");
  return visit("odd.html", DESKTOP, async (page) => {
    assert.equal(await page.title(), HOSTILE);
    assert.equal(await textOf(page, ".text p"), HOSTILE);
    assert.equal(await page.locator("img, main i").count(), 0);
    assert.ok((await page.locator(".plot text").allTextContents()).includes("<b>"));
  });
});

test("a demonstration has a slider over its steps", () => {
  const saved = fileURLToPath(new URL("../experiment/saved/0.1/harvest-adaline.chalknet", import.meta.url));

  cli("publish", saved, "--grain", "sample", "--step", "2", "--to", "6", "-o", "steps.html");
  return visit("steps.html", PHONE, async (page) => {
    assert.match(await page.locator("#status").innerText(), /sample 2 of/);
    await page.getByRole("slider").fill("5");
    assert.equal(await page.locator("#count").innerText(), "5 / 5");
    assert.match(await page.locator("#status").innerText(), /sample 6 of/);
  });
});
