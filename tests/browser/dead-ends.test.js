// Every path leads on.

import assert from "node:assert/strict";
import fs from "node:fs";
import { SCRIPT, SIZES, project, shows, undead, workbenchTests } from "./support.js";

const using = workbenchTests();

const crowd = (count, entries) => Array.from({ length: count }, (_, at) => `creature "Husk ${at}" { ${entries(at)} }\n`).join("");

using("a new creature extends an archetype that lacks a required input", async ({ press, enter, folder, region }) => {
  await press("New creature");
  await region("Extends").selectOption({ label: "Angel" });
  await enter("Name", "Herald");
  await shows(region("Stat block"), /Herald.*Angel, rank 1/);
  await press("Save");
  assert.ok(folder.read("undead.creature").endsWith('creature "Herald" extends "Angel" {\n  rank: 1\n}\n'));
}, undead('use monster-guide\narchetype "Angel" { template: Outsider, type: Angel }\n'));

using("an unreadable creature is mended in its fields, or in its script", async ({ page, visit, enter, settle, region }) => {
  await visit("Creature");
  await region("Size").and(page.locator("select[aria-invalid]")).selectOption("Large");
  await shows(region("Stat block"), /rank is not given/);
  await enter("Rank", "1");
  await shows(region("Stat block"), "Large Revenant");
  await visit("Bestiary", "Torn", "Edit");
  await region("Script of Torn").fill('creature "Torn" { template: Spirit, rank: 2 }');
  await page.keyboard.press("Control+Enter");
  await settle();
  await shows(region("Stat block"), "Spirit, rank 2");
}, undead('use monster-guide\ncreature "Husk" { template: Revenant, size: Lorge }\ncreature "Torn" { template: Spirit, : 2 }\n'));

using("an edited inherited part goes back to inherited", async ({ visit, enter, press, region }) => {
  await visit("Creature");
  await enter("Flight Slot", "2");
  await press("Take Flight back to inherited");
  await shows(region("Flight"), "from Winged");
}, undead('use monster-guide\narchetype "Winged" { template: Outsider, rank: 3, power: Flight }\ncreature "Imp" extends "Winged" {}\n'));

using("a new template is given ranks", async ({ visit, enter, press, folder }) => {
  await visit("Rules", "Templates");
  await enter("New row of Templates", "Golem");
  await enter("New row of Golem: Ranks", "1");
  await enter("New row of Golem: Ranks", "2");
  await enter("templates.Golem.ranks.2.class", "Clay");
  await press("Save");
  folder.write("golem.creature", 'use monster-guide\ncreature "Mud" { template: Golem, rank: 2 }\n');
  assert.match(folder.run("show", "golem.creature"), /Golem, rank 2 Clay/);
});

using("a new attack starts legal", async ({ visit, enter, region }) => {
  await visit("Creature");
  await enter("New attack", "Slam");
  await shows(region("Stat block"), /Blob.*✓legal.*Slam/);
}, () => project({ "blob.creature": 'use building-creatures\ncreature "Blob" {}\n' }));

using("search puts an exact name first, ignores accents, outlasts a reload and leads to the form", async ({ page, visit, settle, region }) => {
  await visit("Shambler");
  await region("Search").fill("ettin");
  await settle();
  await page.reload();
  await settle();
  assert.deepEqual(await page.locator(".creatures a").allTextContents(), ["Éttin", "Ettin Chief"]);
  await visit("Creature");
  assert.equal(await region("Form").locator("h2").textContent(), "Éttin");
}, undead(`${SCRIPT}creature "Ettin Chief" extends "Shambler" {}\ncreature "Éttin" extends "Shambler" {}\n`));

using("a cell in an explanation leads to its grid", async ({ page, visit, press }) => {
  await visit("Big Shambler");
  await press("Health 4");
  await visit("sizes.Large.health");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "sizes.Large.health");
});

using("a new page starts at its top, and a broken file is named once", async ({ page, press, folder }) => {
  const list = page.locator(".roster .scroll");
  await list.evaluate((element) => element.scrollTo({ top: 900 }));
  await press("Next");
  assert.equal(await list.evaluate((element) => element.scrollTop), 0);

  folder.edit(SIZES, "Large:", "Big:");
  await shows(page.locator(".banner.stale"), "and 199 other places");
  assert.equal(await page.locator(".banner.stale li").count(), 1);
  fs.rmSync(`${folder.root}/${SIZES}`);
  await shows(page.locator(".banner.stale"), `${SIZES} was deleted`);
}, undead(`use monster-guide\n${crowd(200, () => "template: Revenant, rank: 1, size: Large")}`));

using("no point covers another, an illegal one shows, and every name is on its axis", async ({ page, visit, settle, region }) => {
  await visit("Balance");
  await region("Plot").and(page.locator("select")).selectOption("health");
  await settle();
  const marks = await page.locator(".point > :is(circle, rect)").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const tops = marks.map(({ top, bottom }) => (top + bottom) / 2).sort((a, b) => a - b);
  assert.ok(tops.length > 1 && tops.slice(1).every((top, at) => top - tops[at] >= 12), String(tops));
  await page.locator(".point.illegal", { hasText: "Health 1 to" }).click();
  await shows(region("Creatures at the point").locator("li").first(), "illegal");

  await page.setViewportSize({ width: 420, height: 800 });
  await region("against").selectOption("input.size");
  await shows(page.locator(".across"), "DiminutiveTinySmallMediumLargeHuge");
}, undead(`use monster-guide\n${crowd(60, (at) => `template: Revenant, rank: 1, size: ${["Diminutive", "Tiny", "Small", "Medium", "Large", "Huge"][at % 6]}
  spend { health: ${at < 59 ? 1 + at : 900}, attack: 1 }`)}`));

using("a refusal goes with the next step, and no message shows a backtick", async ({ page, visit, enter, press, region, alerts }) => {
  await visit("Rules", "Sizes");
  await enter("New row of Sizes", "Large");
  await shows(alerts, "there is a row called Large already");
  await visit("Powers");
  assert.equal(await alerts.textContent(), "");
  await visit("Sizes");
  await press("Remove sizes.Large");
  await press("Remove");
  await shows(region("Effect"), /became unreadable.*Large/);
  assert.doesNotMatch(await page.locator("#app").textContent(), /`/);
});
