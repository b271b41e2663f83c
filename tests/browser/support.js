// Starts the workbench on a scratch project, and a browser on the workbench.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium, firefox } from "playwright-core";

export const checkout = path.resolve(import.meta.dirname, "../..");
export const binary = path.resolve(process.env.STATWRIGHT ?? path.join(checkout, "target/debug/statwright"));

export function launch() {
  if (process.env.FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/** A folder with these files, and with copies of these built-in games and their bestiaries. */
export function project(files = {}, games = []) {
  const root = fs.mkdtempSync(path.join(tmpdir(), "statwright-"));
  const self = {
    root,
    has: (name) => fs.existsSync(path.join(root, name)),
    read: (name) => fs.readFileSync(path.join(root, name), "utf8"),
    write(name, text) {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      fs.writeFileSync(path.join(root, name), text);
    },
    edit(name, old, text) {
      if (!self.read(name).includes(old)) throw new Error(`${name} does not hold ${old}`);
      self.write(name, self.read(name).replace(old, text));
    },
    run: (...words) => execFileSync(binary, words, { cwd: root, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity }),
    remove: () => fs.rmSync(root, { recursive: true }),
  };
  for (const game of games) {
    const from = path.join(checkout, "rules", game);
    fs.cpSync(from, path.join(root, "rules", game), { recursive: true, filter: (file) => !file.endsWith("bestiary") });
  }
  Object.entries(files).forEach(([name, text]) => self.write(name, text));
  return self;
}

/** The scripts that ship with a game, as files for a project. */
export function bestiaryOf(game) {
  const folder = path.join(checkout, "rules", game, "bestiary");
  return Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));
}

/** A page on the project. `errors` gathers whatever its scripts throw. */
export async function open(browser, folder, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  const server = spawn(binary, ["serve", "--port", "0", "--no-open"], { cwd: folder.root, stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60_000) });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
  if (process.env.PAGE_FROM_DISK) {
    await page.route(/\.(js|css)$/, (route) =>
      route.fulfill({ path: path.join(checkout, "src/serve/page", new URL(route.request().url()).pathname) }));
  }
  await page.goto(address);
  const settle = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.locator('#app[aria-busy="false"]').waitFor();
  };
  await settle();
  return {
    page,
    errors,
    settle,
    async follow(name) {
      const link = page.getByRole("link", { name, exact: true });
      // The page hears of its new address some time after the click.
      await link.evaluate(({ href }) => {
        window.arrival = href === location.href || new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      });
      await link.click();
      await page.evaluate(() => window.arrival.then?.(() => {}));
      await settle();
    },
    async press(name) {
      await page.getByRole("button", { name, exact: true }).last().click();
      await settle();
    },
    async enter(label, value) {
      await page.getByLabel(label, { exact: true }).fill(value);
      await page.keyboard.press("Enter");
      await settle();
    },
    stop: () => server.kill(),
    async close() {
      await page.close();
      server.kill();
      folder.remove();
    },
  };
}

export const TEMPLATES = "rules/monster-guide/templates.yaml";
export const SIZES = "rules/monster-guide/sizes.yaml";
export const CORE_MAX = "templates.Revenant.ranks.1.core max";
export const SCRIPT = `use monster-guide

creature "Shambler" {
  template: Revenant, rank: 1
  spend { health: 4, attack: 3, armor: 1, speed: 1 }
}

creature "Big Shambler" extends "Shambler" {
  size: Large
  spend { health: = rank + 2, attack: 3, vigor: 1 }
}
`;

/** Makes a project of a copy of the Monster Guide, a script, and any other files. */
export function undead(script = SCRIPT, files = {}) {
  return () => project({ "undead.creature": script, ...files }, ["monster-guide"]);
}

/** Starts a browser for a file of tests. Each test gets a workbench of its own, whose page must throw nothing. */
export function workbenchTests() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  return (name, steps, start = undead()) => test(name, async (context) => {
    const folder = start();
    const bench = await open(browser, folder);
    context.after(bench.close);
    const region = (label) => bench.page.getByLabel(label, { exact: true });
    const visit = async (...names) => {
      for (const link of names) await bench.follow(link);
    };
    await steps({ ...bench, folder, region, visit, alerts: bench.page.locator("footer [role=alert]") });
    assert.deepEqual(bench.errors, []);
  });
}

/** Waits until something holds this text. */
export function shows(locator, text) {
  return locator.filter({ hasText: text }).first().waitFor();
}
