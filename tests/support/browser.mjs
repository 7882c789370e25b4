// Starting a browser for a page's tests. GRAFT_BROWSER is "chromium", the default, or "firefox".
// GRAFT_WAIT_SECONDS sets how long a test waits for anything in the page.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.GRAFT_BROWSER === "firefox";

/** The program in that variable, or else the first on PATH that has one of those names. */
function findProgram(variable, names) {
  const candidates = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(found, `no ${names[0]} on PATH: install it, or set ${variable} to its program`);
  return found;
}

/** Starts the browser, headless. The caller closes it. */
export function launchBrowser() {
  if (isFirefox) {
    // This channel drives an ordinary Firefox, through WebDriver BiDi.
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("FIREFOX", ["firefox", "firefox-esr"]),
      // The pages are at 127.0.0.1. Without name look-ups or a proxy, Firefox's own services reach nothing.
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "network.dns.disabled": true, "network.proxy.type": 0 },
    });
  }
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser"]),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * Opens `url` in a new page, which is closed after the test. An uncaught exception in the page, or a breach of its
 * content security policy, fails the test.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
export async function openPage(test, browser, url, viewport = { width: 1440, height: 900 }) {
  const page = await (await browser.newContext({ viewport, reducedMotion: "reduce" })).newPage();
  page.setDefaultTimeout(1000 * Number(process.env.GRAFT_WAIT_SECONDS ?? 30));
  const faults = [];
  page.on("pageerror", (error) => {
    // Firefox counts a stream whose server has ended as an error of the page.
    if (!/establish a connection|was interrupted while/.test(error.message)) {
      faults.push(error.stack);
    }
  });
  page.on("console", (message) => {
    if (/Content.Security.Policy/.test(message.text())) {
      faults.push(message.text());
    }
  });
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Firefox's driver makes two single clicks, so there the second is sent as the browser would count it. */
export async function doubleClick(locator) {
  if (isFirefox) {
    await locator.click();
    await locator.dispatchEvent("click", { detail: 2 });
  } else {
    await locator.dblclick();
  }
}

/** Clicks, and gives the file that this downloads. Firefox's driver tells of no downloads, so there the link is read. */
export async function download(page, selector) {
  if (!isFirefox) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  await page.evaluate(() => {
    const file = (window.downloaded = {});
    URL.createObjectURL = (blob) => (file.blob = blob);
    HTMLAnchorElement.prototype.click = function () {
      file.name = this.download;
    };
  });
  await page.click(selector);
  return page.evaluate(async () => ({ name: window.downloaded.name, text: await window.downloaded.blob.text() }));
}
