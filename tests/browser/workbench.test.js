// The workbench as a designer uses it.

import assert from "node:assert/strict";
import { CORE_MAX, SCRIPT, SIZES, TEMPLATES, bestiaryOf, project, shows, workbenchTests } from "./support.js";

const using = workbenchTests();

using("a cell edit turns a creature illegal, and saves as a one-line change", async ({ page, follow, enter, press, folder, region }) => {
  const before = folder.read(TEMPLATES);
  await follow("Rules");
  await follow("Templates");
  await enter(CORE_MAX, "3");
  await shows(region("Effect"), "1 became illegal");
  await shows(page.locator(".affected > li"), /^Shambler.illegal4 points in Health, 1 more than rank 1 allows/);
  await shows(page.locator(".affected li"), `Core Max 4 → 3 ${CORE_MAX}`);
  await page.getByRole("img", { name: "Core Max, before and after" }).waitFor();
  assert.equal(folder.read(TEMPLATES), before);

  await press("Save");
  assert.equal(folder.read(TEMPLATES), before.replace("trait points: 9,  core max: 4", "trait points: 9,  core max: 3"));
  assert.notEqual(folder.read(TEMPLATES), before);
  assert.equal(await region("What-if").count(), 0);
});

using("a legal creature is built in the form", async ({ page, press, enter, settle, folder, region }) => {
  await press("New creature");
  await enter("Name", "Ash Imp");
  await shows(region("Stat block"), /Ash Imp.*illegal/);
  await region("Size").and(page.locator("select")).selectOption("Small");
  for (const [trait, points] of Object.entries({ Health: 7, Attack: 7, Speed: 3 })) await enter(`Spend ${trait}`, String(points));
  // Steps that are made before the server has answered must all count.
  await region("Raise Spend Speed").click({ clickCount: 3 });
  for (const power of ["Flight", "Fireball"]) {
    await region("New power").selectOption(power);
    await press("Add power");
  }
  await shows(region("Stat block"), "no-such-slot");
  await press("Remove Fireball");
  await settle();
  assert.match(await region("Stat block").textContent(), /Servant✓legal/);

  await press("Save");
  const written = `creature "Ash Imp" {
  template: Outsider
  rank: 1
  size: Small
  spend { health: 7, attack: 7, speed: 6 }
  power: Flight
}`;
  assert.equal(folder.read("undead.creature"), `${SCRIPT}\n${written}\n`);
  assert.match(folder.run("check", "--deny-warnings"), /3 creatures/);
});

using("the form marks inherited values and formulas", async ({ page, follow, region }) => {
  await follow("Big Shambler");
  await follow("Edit");
  const field = (label) => page.locator(".field", { has: region(label) });
  await shows(field("Rank"), "from Shambler");
  await shows(field("Spend Health"), "formula, gives 3");
  assert.equal(await region("Spend Health").inputValue(), "= rank + 2");
});

using("a number opens its explanation", async ({ page, follow, press, region }) => {
  await follow("Big Shambler");
  await press("Health 4");
  await shows(region("Explanation").locator(".reason"), "sizes.Large.health 1 table");
  await shows(region("Explanation"), SIZES);
  await page.keyboard.press("Escape");
  await region("Explanation").waitFor({ state: "detached" });
  assert.equal(await page.locator(":focus").textContent(), "Health 4");
});

using("snapshots are accepted and rejected", async ({ page, follow, press, folder, region }) => {
  await follow("Review");
  await shows(region("Review"), "2 changes to review");
  folder.run("test", "--accept");
  await shows(region("Review"), "Nothing to review");
  folder.edit("undead.creature", "armor: 1", "dodge: 1");
  await shows(region("Big Shambler").locator("tr"), "armor: 1armor: 0");
  await press("Accept Big Shambler");
  await press("Reject Shambler");
  await shows(page.locator("main"), "1 rejected change");
  assert.match(folder.read("snapshots/monster-guide/big-shambler.snap"), /^armor: 0$/m);
  assert.match(folder.read("snapshots/monster-guide/shambler.snap"), /^armor: 1$/m);
});

const MARKUP = "<img src=x onerror=alert(1)><b>Bold</b> & </script>#?%41";

using("a name full of markup is text in every view", async ({ page, follow, enter, press, region }) => {
  const isText = async (locator) => {
    await shows(locator, MARKUP);
    assert.equal(await page.locator("main img, main b").count(), 0);
  };
  await follow(MARKUP);
  await isText(region("Stat block").locator("h2"));
  await follow("Big Shambler");
  await press("Attack 3");
  await press("Armor 1");
  await isText(region("Explanation"));
  await follow("Creature");
  await isText(region("Form"));
  await follow("Rules");
  await follow("Templates");
  await enter("templates.Revenant.ranks.1.class", MARKUP);
  await isText(region("Effect"));
  await follow("Balance");
  await isText(region("Plot"));
  await follow("Matchup");
  await isText(region("Matchup"));
  await follow("Review");
  await isText(region("Review"));
}, () => project({ "undead.creature": SCRIPT.replaceAll('"Shambler"', `"${MARKUP}"`).replace("rank + 2", "rank") }, ["monster-guide"]));

using("a built-in game offers house rules", async ({ page, follow, enter, press, folder, region }) => {
  await follow("Rules");
  await follow("Sizes");
  await enter("sizes.Large.health", "2");
  await press("Cancel");
  assert.equal(await region("sizes.Large.health").inputValue(), "1");
  await enter("sizes.Large.health", "2");
  await press("Start house rules");
  await shows(page.locator(".affected"), "Health 4 → 5");
  await press("Save");
  assert.equal(folder.read("rules/house-rules/sizes.yaml"), "Large: { health: 2 }\n");
  assert.equal(folder.read("undead.creature"), SCRIPT.replace("monster-guide", "house-rules"));
}, () => project({ "undead.creature": SCRIPT }));

using("a ruling is a choice, and a bad value or a discard changes nothing", async ({ page, follow, enter, press, folder, region }) => {
  const before = folder.read("rules/monster-guide/rulings.yaml");
  await follow("Rules");
  await follow("Rulings");
  await shows(region("Ruling: power bonus"), "makes every roll a pool");
  await region("Ruling: power bonus").getByRole("radio", { name: "flat" }).check();
  await shows(region("Effect"), "rulings.power bonus");
  await enter("slot bonus points", "plenty");
  await shows(page.locator("footer"), "plenty is not a number");
  assert.equal(await region("slot bonus points").inputValue(), "plenty");
  await press("Drop slot bonus points");
  await press("Discard");
  assert.ok(await region("Ruling: power bonus").getByRole("radio", { name: "extra dice" }).isChecked());
  assert.equal(await region("slot bonus points").inputValue(), "2");
  assert.equal(folder.read("rules/monster-guide/rulings.yaml"), before);
}, () => project(bestiaryOf("monster-guide"), ["monster-guide"]));

using("the page follows the disk, keeps typing, and marks a stale view", async ({ page, follow, folder, region, stop }) => {
  await follow("Big Shambler");
  await follow("Creature");
  await region("Spend Vigor").fill("= ra");
  folder.edit(SIZES, "Large:      { movement:  1, health:  1", "Large:      { movement:  1, health:  7");
  await shows(region("Stat block"), "Health 10");
  assert.equal(await region("Spend Vigor").inputValue(), "= ra");
  folder.edit(SIZES, "health:  7", "health: seven");
  await shows(page.locator(".banner.stale"), "seven is not a number");
  await shows(page.locator("main.stale"), "Health 10");
  folder.edit(SIZES, "seven", "8");
  await shows(page.locator("main:not(.stale)"), "Health 11");
  stop();
  await shows(page.locator(".banner.stale"), "The workbench has stopped");
});

using("the list is searched and sorted, and each game has its own", async ({ page, press, settle, region }) => {
  const names = () => page.locator(".creatures a").allTextContents();
  await region("Game").selectOption({ label: "Monster Guide" });
  await press("Name");
  assert.deepEqual(await names(), ["Big Shambler", "Shambler"]);
  await region("Search").fill("large");
  await settle();
  assert.deepEqual(await names(), ["Big Shambler"]);
  await region("Game").selectOption({ label: "Building Creatures" });
  await region("Search").fill("adder");
  await settle();
  assert.deepEqual(await names(), ["Fen Adder"]);
}, () => project({ ...bestiaryOf("building-creatures"), "undead.creature": SCRIPT }));

using("the keyboard reaches the list, a cell, Save, a stepper and a point", async ({ page, settle, folder, region }) => {
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key).then(settle);
  };
  const tabTo = async (target) => {
    // Past the page's last control, Firefox goes on to its own toolbar and not round to the first.
    const isAbove = await target.evaluate((it) => document.activeElement.compareDocumentPosition(it) === Node.DOCUMENT_POSITION_PRECEDING);
    for (let stops = 0; !(await target.and(page.locator(":focus")).count()); stops += 1) {
      assert.ok(stops < 80, `Tab never reaches ${target}`);
      await page.keyboard.press(isAbove ? "Shift+Tab" : "Tab");
    }
  };
  const visit = (name) => tabTo(page.getByRole("link", { name, exact: true })).then(() => keys("Enter"));
  await tabTo(page.getByRole("link", { name: "Shambler", exact: true }));
  await keys("ArrowDown");
  await shows(region("Stat block").locator("h2"), "Big Shambler");

  await visit("Rules");
  await visit("Sizes");
  await tabTo(region("sizes.Diminutive.movement"));
  await keys("ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "5", "Escape");
  assert.equal(await region("sizes.Large.health").inputValue(), "1");
  await keys("Control+a", "3", "Control+s");
  assert.match(folder.read(SIZES), /^Large: .*health: {2}3,/m);

  await visit("Creature");
  await tabTo(region("Spend Speed"));
  await keys("ArrowDown");
  await shows(region("Stat block"), "leaves 1 trait point");

  await visit("Balance");
  await tabTo(region("Shambler: Health 4, Rank 1"));
  await keys("ArrowRight", "Enter");
  await shows(region("Stat block"), /Big Shambler.*Health 6/);
});
