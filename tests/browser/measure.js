// Times a cell edit on 10,000 creatures, from the key to the painted effect, against `diff` for the same change.
//   cargo build --release && STATWRIGHT=target/release/statwright node tests/browser/measure.js

import assert from "node:assert/strict";
import { launch, open, project } from "./support.js";

const CREATURES = 10_000;
const ROUNDS = 15;
const SIZES = ["Small", "Medium", "Large", "Huge"];
const CASES = [
  { table: "Sizes", cell: "sizes.Large.health", saved: 1 },
  { table: "Traits", cell: "traits.Health.per point", saved: 1 },
];

const creature = (_, index) => `creature "Fiend ${index}" {
  template: Outsider, rank: 3, size: ${SIZES[index % SIZES.length]}
  spend { health: ${12 - (index % 7)}, attack: 12, speed: ${3 + (index % 7)}, dodge: 3, armor: 3 }
  power: Flight, power: Web, power: Fireball
}\n`;

/** Runs in the page: the milliseconds from the next Enter to the frame that shows `text` as an effect. */
function timeUntil(text) {
  const effect = document.querySelector(".effect");
  window.timing = new Promise((resolve) => addEventListener("keydown", (event) => {
    const observer = new MutationObserver(() => {
      if (!effect.querySelector(".affected")?.textContent.includes(text)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp)));
    });
    observer.observe(effect, { subtree: true, childList: true, characterData: true });
  }, { once: true, capture: true }));
}

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}

const browser = await launch();
for (const { table, cell, saved } of CASES) {
  const script = `use monster-guide\n${Array.from({ length: CREATURES }, creature).join("")}`;
  const folder = project({ "fiends.creature": script }, ["monster-guide"]);
  const { page, follow, settle, close } = await open(browser, folder);
  await follow("Rules");
  await follow(table);
  const [onScreen, inDiff] = [[], []];
  let changed = [];
  for (let value = saved + 1; value <= saved + ROUNDS; value += 1) {
    const diff = ["diff", "--set", `${cell}=${value}`];
    const start = performance.now();
    folder.run(...diff);
    inDiff.push(performance.now() - start);

    ({ changed } = JSON.parse(folder.run(...diff, "--format", "json")));
    const [{ name, stats }] = changed;
    await page.getByLabel(cell, { exact: true }).fill(String(value));
    await page.evaluate(timeUntil, `${name}Health ${stats.health.old} → ${stats.health.new} `);
    await page.keyboard.press("Enter");
    onScreen.push(await page.evaluate(() => window.timing));
    await settle();
    assert.equal(await page.locator(".figures .moved strong").textContent(), changed.length.toLocaleString("en"));
  }
  console.log(`${cell} changes ${changed.length} of ${CREATURES}\n  diff:      ${spread(inDiff)}\n  on screen: ${spread(onScreen)}`);
  await close();
}
await browser.close();
