// The builder, renaming and the audit, each as a what-if.

import assert from "node:assert/strict";
import { SCRIPT, SIZES, project, shows, undead, workbenchTests } from "./support.js";

const using = workbenchTests();

const SHAMBLER = SCRIPT.split('creature "Big')[0];
const DUEL = {
  "rules/duel/game.yaml": "title: Duel\n",
  "rules/duel/shields.yaml": "Plain: { cost: 1, guard: 3 }\nGilded: { cost: 2, guard: 3 }\n",
  "rules/duel/duel.rules": `table shields { cost: integer, guard: integer }
input shield: shields = Plain
input drill: integer = 0
let spent = drill + shield.cost
stat guard = drill + shield.guard
error dear when spent > 5 "costs too much"
builder chooses shield
builder chooses drill from 0
builder pays spent out of 5
`,
};

using("a creature is mended, finished, scaled and made at random, as what-ifs", async ({ page, visit, enter, press, folder, region }) => {
  const spent = (words) => shows(page.locator("summary"), `Spend${words}, 0 left`);
  await visit("Creature");
  await enter("Spend Armor", "3");
  await press("Mend");
  await shows(region("Stat block"), "✓legal");
  await enter("Spend Attack", "1");
  await press("Finish");
  await spent("9 of 9");
  await press("Scale");
  await enter("New value", "3");
  await spent("18 of 18");
  await shows(region("Stat block"), /rank 3 Ghoul✓legal/);
  const scaled = await region("Script of Shambler").inputValue();
  await press("Random");
  // The seed is new each time, and some builds have a warning.
  await shows(region("Stat block"), /rank 3 Ghoul(✓legal|!\d+ warning)/);
  assert.notEqual(await region("Script of Shambler").inputValue(), scaled);
  await press("Undo");
  assert.equal(await region("Script of Shambler").inputValue(), scaled);
  assert.equal(folder.read("undead.creature"), SHAMBLER);
}, undead(SHAMBLER));

using("Mend all mends those that a rule change made illegal", async ({ visit, enter, press, folder, region }) => {
  await visit("Rules", "Templates");
  await enter("templates.Revenant.ranks.1.trait points", "8");
  await shows(region("Effect"), "2 became illegal");
  await press("Mend all");
  await shows(region("Effect"), "0 became illegal");
  await press("Save");
  assert.match(folder.run("check"), /2 creatures: 2 legal/);
});

using("a row and a creature are renamed wherever they are named", async ({ page, visit, enter, press, folder, region }) => {
  folder.run("test", "--accept");
  await visit("Creature");
  await page.getByText("More", { exact: true }).click();
  await press("Rename");
  await enter("Name", "Husk");
  await shows(region("Stat block").locator("h2"), "Husk");
  await visit("Rules", "Sizes");
  await press("Rename sizes.Large");
  await enter("Name", "Bulky");
  await region("sizes.Bulky.health").waitFor();
  await press("Save");
  assert.equal(folder.read("undead.creature"), SCRIPT.replaceAll('"Shambler"', '"Husk"').replace("Large", "Bulky"));
  assert.match(folder.run("test"), /2 snapshots: 2 unchanged/);
});

using("a rename takes in what an editor has written since", async ({ visit, enter, press, folder, region }) => {
  await visit("Rules", "Sizes");
  await press("Rename sizes.Large");
  await enter("Name", "Huge");
  await shows(region("Rename Large, wherever it is named").getByRole("alert"), "sizes.Large was not renamed");
  await enter("Name", "Bulky");
  await enter("sizes.Bulky.health", "3");
  folder.write("undead.creature", `${SCRIPT}creature "Hulk" extends "Shambler" { size: Large }\n`);
  await visit("Bestiary", "Hulk");
  await shows(region("Stat block"), "Bulky Revenant");
  await press("Save");
  assert.equal(folder.read("undead.creature").match(/size: Bulky/g).length, 2);
  assert.match(folder.read(SIZES), /^Bulky:.*health: +3,/m);
});

using("a built-in game offers no rename", async ({ visit, region }) => {
  await visit("Rules", "Sizes");
  await region("Remove sizes.Large").waitFor();
  assert.equal(await region("Rename sizes.Large").count(), 0);
}, () => project({ "undead.creature": SCRIPT }));

using("a build does not overwrite an editor's change unasked", async ({ visit, enter, press, folder, alerts }) => {
  await visit("Creature");
  await press("Scale");
  await enter("New value", "2");
  folder.edit("undead.creature", "armor: 1", "dodge: 1");
  await shows(alerts, /Shambler has changed on disk too.*Yours:.*rank: 2.*On disk:.*dodge: 1/s);
  await press("Save");
  assert.equal(folder.read("undead.creature"), SHAMBLER.replace("armor: 1", "dodge: 1"));
}, undead(SHAMBLER));

using("a build that cannot be made says why, and changes nothing", async ({ page, visit, enter, press, region }) => {
  await visit("Creature");
  await press("Scale");
  assert.equal(await page.locator(":focus").getAttribute("name"), "value");
  await enter("New value", "99");
  await shows(page.getByRole("dialog").getByRole("alert"), /no legal build exists.*Revenant has no rank 99/s);
  assert.equal(await region("What-if").count(), 0);
});

using("a game with no builder says so", async ({ visit, press, region, alerts }) => {
  await visit("Creature");
  await press("Finish");
  await shows(alerts, "does not say what a builder may choose");
  await visit("Balance", "Audit");
  await press("Run the audit");
  await shows(region("Audit"), "does not say what a builder may choose");
}, () => project({
  ...DUEL,
  "rules/duel/duel.rules": DUEL["rules/duel/duel.rules"].split("builder")[0],
  "duel.creature": 'use duel\ncreature "Page" {}\n',
}));

using("the audit's values and findings lead to their builds, as often as asked", async ({ page, visit, press, folder, region }) => {
  await visit("Balance", "Audit");
  await press("Run the audit");
  await shows(region("Audit"), /Gilded is never better than Plain.*Guard 7/);
  await press("Guard 7");
  await press("Open as a what-if");
  await shows(region("Stat block"), /Highest Guard.*✓legal.*Guard 7/);
  await shows(page.locator("footer"), "not saved");
  for (const name of [/^With Gilded$/, /^With Gilded 2$/]) {
    await visit("Balance");
    await press("Show the build");
    await press("Open as a what-if");
    await shows(region("Stat block").locator("h2"), name);
  }
  await press("Save");
  assert.match(folder.run("check"), /5 creatures: 5 legal/);
}, () => project(DUEL));
