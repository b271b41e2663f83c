// No edit is lost, on either side, and nothing is misreported.

import assert from "node:assert/strict";
import fs from "node:fs";
import { CORE_MAX, SCRIPT, SIZES, TEMPLATES, project, shows, undead, workbenchTests } from "./support.js";

const using = workbenchTests();

const IMPS = `use monster-guide

archetype "Winged" { template: Outsider, rank: 3, power: Flight, power: Web }
archetype "Twice" { template: Outsider, rank: 3, power: Light { slot: 1 }, power: Light { slot: 2 } }

creature "Imp" extends "Winged" {
  spend { # lean
    health: 1 # for now
  }
  power: Fireball { # its pride
    improved: no
  }
}
creature "Lamp" extends "Twice" {}
creature "Ember" extends "Imp" { without power: Fireball }
`;

const cards = (page) => page.locator(".part h4").allTextContents();

using("edits that still fit outlast a row's rename, and the other is dropped", async ({ visit, enter, press, folder, region, alerts }) => {
  await visit("Rules", "Sizes");
  for (const size of ["Tiny", "Small", "Huge"]) await enter(`sizes.${size}.reach`, "7");
  folder.edit(SIZES, "Small:", "Wee:");
  const theirs = folder.read(SIZES);
  await shows(alerts, /sizes.Small.reach no longer fits.*Yours: 7/);
  await press("Save");
  assert.equal(folder.read(SIZES), theirs);
  await press("Undo");
  await press("Redo");
  await press("Drop this edit");
  await press("Save");
  assert.deepEqual(folder.read(SIZES).match(/^\w+(?=:.*reach: +7,)/gm), ["Tiny", "Huge"]);
  await region("sizes.Wee.reach").waitFor();
});

using("a cell changed on both sides shows both values, and only my edits", async ({ page, visit, enter, press, folder, region, alerts }) => {
  await visit("Rules", "Templates");
  await enter(CORE_MAX, "5");
  folder.write(TEMPLATES, folder.read(TEMPLATES).replace("9,  core max: 4", "9,  core max: 9").replace("Servant", "Lackey"));
  const theirs = folder.read(TEMPLATES);
  await shows(alerts, /Yours: 5On disk: 9/);
  await shows(page.locator("td.edited del"), "9");
  assert.equal(await page.locator("td.edited").count(), 1);
  assert.equal(await region("templates.Outsider.ranks.1.class").inputValue(), "Lackey");
  await press("Save");
  assert.equal(folder.read(TEMPLATES), theirs);

  await press("Take the disk's");
  assert.equal(await region(CORE_MAX).inputValue(), "9");
  await press("Undo");
  await press("Keep mine");
  await press("Save");
  assert.equal(folder.read(TEMPLATES), theirs.replace("9,  core max: 9", "9,  core max: 5"));
});

using("a value that cannot be read stays, marked, and Save says so", async ({ page, visit, enter, settle, folder, region, alerts }) => {
  const isKept = async (label) => {
    await region(label).and(page.locator("[aria-invalid]")).waitFor();
    assert.equal(await region(label).inputValue(), "5x");
  };
  await visit("Rules", "Sizes");
  await enter("sizes.Tiny.reach", "5x");
  await enter("sizes.Huge.reach", "7");
  await isKept("sizes.Tiny.reach");
  await visit("Creature");
  await region("Spend Speed").fill("5x");
  await page.keyboard.press("Control+s");
  await shows(page.locator(".notice"), "Saved. What is typed in sizes.Tiny.reach, Spend Speed was refused, and is not saved.");
  await isKept("Spend Speed");
  assert.match(folder.read(SIZES), /^Huge:.*reach: +7,/m);
  await page.keyboard.press("Escape");
  await visit("sizes.Tiny.reach");
  await isKept("sizes.Tiny.reach");
  await enter("sizes.Tiny.reach", "5");
  await settle();
  assert.equal(await alerts.textContent(), "");
});

using("undo and redo are a plain history", async ({ visit, enter, press, region }) => {
  const values = () => Promise.all(["sizes.Large.health", "sizes.Huge.reach"].map((cell) => region(cell).inputValue()));
  await visit("Rules", "Sizes");
  const states = [await values()];
  for (const [cell, value] of [["sizes.Large.health", "8"], ["sizes.Huge.reach", "7"], ["sizes.Large.health", "1"]]) {
    await enter(cell, value);
    states.push(await values());
  }
  await press("Discard");
  for (const state of states.toReversed()) await press("Undo").then(async () => assert.deepEqual(await values(), state));
  for (const state of states.slice(1)) await press("Redo").then(async () => assert.deepEqual(await values(), state));
});

using("a double-click is one action, and an accept can be undone", async ({ page, visit, press, settle, folder, region }) => {
  // The second click lands on the button that has slid under it. Firefox counts real clicks by the clock, so that one is made up.
  const doubleClick = async (name, next) => {
    await press(name);
    await page.getByRole("button", { name: next, exact: true }).dispatchEvent("click", { detail: 2 });
    await settle();
  };
  folder.run("test", "--accept");
  const snapshot = folder.read("snapshots/monster-guide/imp.snap");
  folder.edit("undead.creature", "rank: 3, power: Flight", "rank: 4, power: Flight");
  folder.edit("undead.creature", "rank: 3, power: Light", "rank: 4, power: Light");
  await visit("Review");
  await shows(region("Review"), "3 changes to review");
  await doubleClick("Reject Lamp", "Reject Ember");
  await shows(region("Review"), "2 changes to review");
  await doubleClick("Accept Imp", "Accept Ember");
  await shows(region("Review"), "1 change to review");
  await press("Undo accept");
  assert.equal(folder.read("snapshots/monster-guide/imp.snap"), snapshot);
  await visit("Creature");
  await doubleClick("Remove Flight", "Remove Web");
  assert.deepEqual(await cards(page), ["Web", "Fireball"]);
}, undead(IMPS));

using("Review gives the problem of an unreadable creature, and sees a snapshot saved in place", async ({ visit, folder, region }) => {
  folder.run("test", "--accept");
  await visit("Review");
  await shows(region("Review"), "Nothing to review");
  folder.edit("snapshots/monster-guide/shambler.snap", "armor: 1", "armor: 2");
  await shows(region("Review"), "1 change to review");
  folder.run("test", "--accept");
  folder.edit("undead.creature", "Large", "Lorge");
  await shows(region("Review"), /Lorge.*did you mean Large.*undead.creature:9/);
  assert.doesNotMatch(await region("Review").textContent(), /Nothing to review/);
});

using("a new row that is given to a creature has the true before and after", async ({ page, visit, enter, settle, region }) => {
  const give = async (template) => {
    await visit("Creature");
    await region("Template").selectOption(template);
    await settle();
    await visit("Rules");
  };
  await visit("Rules", "Templates");
  await enter("New row of Templates", "Golem");
  await enter("New row of Golem: Ranks", "1");
  await give("Golem");
  await shows(region("Effect"), /0 became illegal0 became legal/);
  await enter("templates.Golem.ranks.1.trait points", "2");
  await shows(region("Effect"), /2 became illegal.*0 became legal/);
  await shows(page.locator(".affected"), "spends 9 trait points");
});

using("the effect counts the creatures of house rules, as diff does", async ({ visit, enter, folder, region }) => {
  await region("Game").selectOption({ label: "Monster Guide" });
  await visit("Rules", "Templates");
  await enter(CORE_MAX, "3");
  assert.match(folder.run("diff", "--set", `${CORE_MAX}=3`), /3 changed, 2 now illegal/);
  await shows(region("Effect"), /3 of 3 changed2 became illegal/);
}, undead(SCRIPT, {
  "rules/ours/game.yaml": "title: Ours\nextends: monster-guide\n",
  "ours.creature": 'use ours\ncreature "Husk" { template: Revenant, rank: 1, spend { health: 4, attack: 3 } }\n',
}));

using("while a renamed row makes the view stale, other files are followed and saved", async ({ page, visit, enter, press, folder, region }) => {
  await visit("Rules", "Templates");
  folder.edit(SIZES, "Large:", "Big:");
  await shows(page.locator(".banner.stale"), `${SIZES} has changed`);
  for (const value of ["5", "6"]) {
    await enter(CORE_MAX, value);
    await press("Save");
    assert.equal(await region(CORE_MAX).inputValue(), value);
    assert.match(folder.read(TEMPLATES), new RegExp(`9, {2}core max: ${value}`));
  }
  await press("Show the files as they are");
  await visit("Bestiary", "Big Shambler", "Edit");
  await region("Size").and(page.locator("select")).selectOption("Big");
  await shows(region("Stat block"), "Big Revenant");
});

using("an edit's effect on heirs is shown, and Save asks", async ({ page, visit, press, folder, region }) => {
  await visit("Creature");
  await press("Remove Fireball");
  await shows(region("Other creatures"), /Ember.*unreadable.*no such power is inherited/);
  await press("Save");
  await shows(page.getByRole("dialog"), /leave 1 creature unreadable.*Ember/);
  assert.equal(folder.read("undead.creature"), IMPS);
  await press("Cancel");
  await visit("Ember");
  await press("Restore Fireball");
  await press("Save");
  assert.match(folder.read("undead.creature"), /"Ember" extends "Imp" { }/);
}, undead(IMPS));

using("a change to a part that an heir leaves out is shown too, and a link in Save's question leads there", async ({ page, visit, press, settle, region }) => {
  await visit("Creature");
  await region("Fireball Kind").selectOption("Light");
  await settle();
  await shows(region("Other creatures"), /Ember.*unreadable/);
  await press("Save");
  await page.getByRole("dialog").getByRole("link", { name: "Ember" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await shows(region("Form").locator("h2"), "Ember");
}, undead(IMPS));

using("adding a part makes one more, and removing one makes one fewer", async ({ page, visit, press, region }) => {
  await visit("Creature");
  await region("New power").selectOption("Flight");
  await press("Add power");
  assert.deepEqual(await cards(page), ["Flight", "Web", "Fireball", "Flight 2"]);
  await visit("Bestiary", "Lamp", "Edit");
  await press("Remove Light");
  assert.deepEqual(await cards(page), ["Light"]);
  assert.equal(await region("Light Slot").inputValue(), "1");
}, undead(IMPS));

using("the focus follows a part whose kind is stepped through", async ({ page, visit, settle, region }) => {
  await visit("Creature");
  const kinds = await region("Flight Kind").locator("option").allTextContents();
  const wanted = kinds[kinds.indexOf("Flight") + 3];
  await region("Flight Kind").focus();
  await page.keyboard.press("ArrowDown");
  await settle();
  // These two do not wait for the server.
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await settle();
  assert.deepEqual(await cards(page), ["Web", "Fireball", wanted]);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), `${wanted} Kind`);
}, undead(IMPS));

using("Reset and Remove keep comments", async ({ visit, press, folder }) => {
  await visit("Creature");
  await press("Reset Spend Health");
  await press("Remove Fireball");
  await press("Save");
  assert.ok(folder.read("undead.creature").includes('"Winged" {\n  # lean\n  # for now\n  # its pride\n}'));
}, undead(IMPS.replace(/creature "Ember".*/, "")));

using("snapshots follow their scripts into house rules", async ({ visit, enter, press, folder }) => {
  folder.run("test", "--accept");
  await visit("Rules", "Sizes");
  await enter("sizes.Tiny.reach", "7");
  await press("Start house rules");
  await press("Save");
  assert.match(folder.run("test"), /2 snapshots: 2 unchanged/);
  assert.deepEqual(fs.readdirSync(`${folder.root}/snapshots/house-rules`).sort(), ["big-shambler.snap", "shambler.snap"]);
}, () => project({ "undead.creature": SCRIPT }));

using("each of two alike problems has its own explanation", async ({ page, region }) => {
  for (const [nth, line] of [[0, 4], [1, 5]]) {
    await page.locator(".problems li", { hasText: "needs slot 9" }).nth(nth).getByRole("button", { name: "Why?" }).click();
    await shows(region("Explanation"), `undead.creature:${line}`);
  }
}, undead('use monster-guide\ncreature "Lamp" {\n  template: Outsider, rank: 1\n  power: Light { slot: 9 }\n  power: Light { slot: 9 }\n}\n'));
