// What the workbench does for a designer, beyond single values.

import assert from "node:assert/strict";
import fs from "node:fs";
import { SCRIPT, SIZES, bestiaryOf, project, shows, undead, workbenchTests } from "./support.js";

const using = workbenchTests();

const GUILD = {
  "rules/guild/game.yaml": "title: Guild\n",
  "rules/guild/tags.yaml": "[Fast, Sly, Tall]\n",
  "rules/guild/guild.rules": `table tags {}
input tags: list of tags
input pay: integer = 0
input master: optional creature
input favourite: optional bag
part bag in creature, bag { input weight: integer = 1 }
stat worth = pay + count(tags) + (master.pay otherwise 0) + (favourite.weight otherwise 0)
`,
  "guild.creature": 'use guild\ncreature "Hand" extends "Boss" { bag "Sack" }\ncreature "Boss" { pay: 10, tags: [Tall] }\n',
};

using("the form shows the points left, and each limit", async ({ page, visit, enter, region }) => {
  await visit("Creature");
  await shows(page.locator("summary"), "Spend9 of 9, 0 left");
  await enter("Spend Health", "6");
  await shows(page.locator("summary .passed"), "11 of 9, 2 over");
  await shows(page.locator(".field", { has: region("Spend Health") }).locator(".passed"), "at most 4");
});

using("a creature is duplicated, annotated, waived, pinned and deleted", async ({ page, visit, enter, press, settle, folder, region }) => {
  await visit("Creature");
  await page.getByText("More", { exact: true }).click();
  await press("Duplicate");
  await enter("Name", "Lurcher");
  await enter("Spend Armor", "2");
  await press("Waive");
  await enter("Reason", "A boss");
  await page.getByText("Notes and pins").click();
  await region("Notes").fill("Slow.");
  await region("Stat to pin").selectOption("armor");
  await press("Pin");
  await shows(region("Stat block"), /✓legal.*Waived: A boss.*Slow\./);
  await visit("Bestiary", "Big Shambler", "Edit");
  await page.getByText("More", { exact: true }).click();
  await press("Delete");
  await settle();
  await press("Save");
  assert.equal(folder.read("undead.creature"), `${SCRIPT.split('creature "Big')[0]}
creature "Lurcher" {
  template: Revenant, rank: 1
  spend { health: 4, attack: 3, armor: 2, speed: 1 }
  waive: over-budget { reason: "A boss" }
  notes: "Slow."
  expect { armor: 2 }
}
`);
});

using("the form takes lists, relative values, parts in parts, and names", async ({ visit, enter, press, settle, folder, region }) => {
  await visit("Creature");
  await region("Tags").getByLabel("Fast").check();
  await enter("Pay", "+= 5");
  await region("Master").selectOption("Boss");
  await region("Sack").getByLabel("New bag").fill("Purse");
  await region("Sack").getByRole("button", { name: "Add bag" }).click();
  await settle();
  await enter("Sack Purse Weight", "3");
  await region("Favourite").selectOption("Purse");
  await shows(region("Stat block"), "Worth 30");
  await press("Save");
  assert.ok(folder.read("guild.creature").includes(
    '{ bag "Sack" { bag "Purse" { weight: 3 } }, tags: [Fast, Tall], pay: += 5, master: Boss, favourite: Purse }'));
}, () => project(GUILD));

using("a block from a spreadsheet is pasted as one edit", async ({ page, visit, press, settle, folder, region, alerts }) => {
  const paste = async (label, text) => {
    await region(label).focus();
    await region(label).evaluate((box, text) => {
      const clipboardData = { getData: () => text };
      box.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
    }, text);
    await settle();
  };
  const before = folder.read(SIZES);
  await visit("Rules", "Sizes");
  await paste("sizes.Large.reach", "1\t2\t3\r\n");
  await shows(alerts, "do not fit");
  await paste("sizes.Large.movement", "11\t12\r\n21\tx\r\n");
  await shows(alerts, "x is not a number");
  await paste("sizes.Large.movement", '11\t"12"\r\n21\t22\r\n');
  await press("Undo");
  await shows(page.locator("footer"), "Everything is as saved");
  await press("Redo");
  assert.equal(folder.read(SIZES), before);
  await press("Save");
  assert.match(folder.read(SIZES), /^Large: .*movement: +11, health: +12,.*\n.*\nGreat: .*movement: +21, health: +22,/m);
});

using("a formula is read and edited, and a row is removed", async ({ page, visit, press, folder, region }) => {
  await visit("Rules", "Formulas");
  await region("Find a formula").fill("stat reach");
  assert.equal(await region("stat reach").inputValue(), "stat reach = max(size.reach, 0)");
  await region("stat reach").fill("stat reach = size.reach + 5");
  await page.keyboard.press("Tab");
  await shows(page.locator(".affected"), /Reach \d → \d/);
  await visit("Sizes");
  await press("Remove sizes.Tiny");
  await press("Remove");
  await press("Save");
  assert.doesNotMatch(folder.read(SIZES), /Tiny/);
  assert.match(folder.read("rules/monster-guide/stats.rules"), /^stat reach = size.reach \+ 5$/m);
});

using("Balance has the matchup as a heat map, and a roll's odds", async ({ page, visit, enter, folder, region }) => {
  await visit("Balance", "Matchup");
  const [{ creatures: [best] }] = JSON.parse(folder.run("versus", "--all", "--format", "json")).groups;
  await shows(page.locator(".heat tbody tr").first(), `${best.name}${best.wins}`);
  await page.locator(".heat tbody a").first().click();
  await shows(region("Stat block").locator("h2"), best.name);
  await visit("Balance", "Odds");
  await enter("Roll", "2d6+1d4");
  await shows(region("Odds"), "averages 9.5");
  await shows(page.locator(".odds tr"), /^10.*50%$/);
}, () => project({ "outsiders.creature": bestiaryOf("monster-guide")["outsiders.creature"] }));

using("a stat block, the bestiary and the workbooks are downloaded, with the what-if", async ({ page, visit, enter, press, folder }) => {
  const downloaded = async (name) => {
    await page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => {};
      window.made = new Promise((resolve) => {
        URL.createObjectURL = (blob) => blob.arrayBuffer().then((bytes) => resolve([...new Uint8Array(bytes)]));
      });
    });
    if (name !== "Download this stat block") await page.getByText("Files", { exact: true }).click();
    await press(name);
    return Buffer.from(await page.evaluate(() => window.made));
  };
  await visit("Creature");
  await enter("Spend Speed", "77");
  await visit("Bestiary");
  const [one, all] = [await downloaded("Download this stat block"), await downloaded("Download the bestiary, as a page")].map(String);
  assert.deepEqual([one, all].map((text) => [/\b77\b/.test(text), text.includes("Big Shambler")]), [[true, false], [true, true]]);
  fs.writeFileSync(`${folder.root}/c.xlsx`, await downloaded("Download the creatures, as a workbook"));
  assert.match(folder.run("import", "c.xlsx", "--game", "monster-guide"), /speed: 77/);
  fs.writeFileSync(`${folder.root}/t.xlsx`, await downloaded("Download the tables, as a workbook"));
  assert.equal(folder.run("import", "t.xlsx", "--game", "monster-guide", "--tables"), "");
}, undead());

using("an empty folder starts a project", async ({ press, folder, region }) => {
  await region("Rules").selectOption("monster-guide");
  await press("Start");
  await shows(region("Creatures"), "legal");
  assert.ok(folder.has(SIZES) && folder.has("monster-guide.creature"));
}, project);

using("an empty folder imports a sheet", async ({ page, press, folder, region }) => {
  folder.write("My undead.csv", "Name,Template,Rank\nHusk,Revenant,1\n");
  await region("Its game").selectOption("monster-guide");
  await page.locator("[type=file]").setInputFiles(`${folder.root}/My undead.csv`);
  await shows(region("Stat block"), /Husk.*Revenant/);
  assert.ok(!folder.has("My-undead.creature"));
  await press("Save");
  assert.match(folder.read("My-undead.creature"), /^use monster-guide\n+creature "Husk"/);
}, project);
