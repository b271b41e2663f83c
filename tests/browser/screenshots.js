// Photographs every view of every game, light, dark and narrow: `node screenshots.js FOLDER [GAME]`.
// `workbench.png` among them is the picture in the docs.

import path from "node:path";
import { bestiaryOf, launch, open, project } from "./support.js";

const LOOKS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  narrow: { viewport: { width: 420, height: 860 } },
};
const GAMES = {
  "monster-guide": {
    creature: "Overwound Thresher", fact: /^Health/, table: "Sizes", nested: "Templates",
    cells: { "sizes.Large.health": "3", "sizes.Huge.health": "4", "sizes.Small.dodge": "1" },
    second: { "templates.Outsider.ranks.3.core max": "9" },
  },
  "building-creatures": {
    creature: "Fen Adder", fact: /^Bite/, table: "Items", nested: "Deliveries",
    cells: { "items.Small Weapon.damage": "4" }, second: { "deliveries.Shoot.cost": "3" },
  },
  "srd-5e": {
    creature: "Warden Captain", fact: /^Hit Points/, table: "Sizes", nested: "Skills",
    cells: { "sizes.Medium.hit die": "d10" }, second: {},
  },
};

const browser = await launch();
for (const [game, { creature, fact, table, nested, cells, second }] of Object.entries(GAMES)) {
  if (process.argv[3] && process.argv[3] !== game) continue;
  for (const [look, options] of Object.entries(LOOKS)) {
    const folder = project(bestiaryOf(game), [game]);
    folder.run("test", "--accept");
    const { page, follow, press, enter, settle, close, errors } = await open(browser, folder, options);
    const shoot = (name) => page.screenshot({ path: path.join(process.argv[2], `${name}.png`), fullPage: true });
    const view = (name) => shoot(`${game}-${name}-${look}`);
    await follow(creature);
    await page.locator(".fact", { hasText: fact }).first().click();
    await settle();
    await view("bestiary");
    await press("Close");
    await follow("Creature");
    await view("form");
    await press("Scale");
    await enter("New value", "high");
    await view("scale");
    await press("Cancel");
    await follow("Rules");
    await follow(nested);
    for (const [cell, value] of Object.entries(second)) await enter(cell, value);
    await view("nested");
    await follow(table);
    for (const [cell, value] of Object.entries(cells)) await enter(cell, value);
    await view("rules");
    if (game === "monster-guide" && look === "light") await shoot("workbench");
    if (await page.getByRole("link", { name: "Rulings" }).count()) await follow("Rulings").then(() => view("rulings"));
    await follow("Formulas");
    await view("formulas");
    await follow("Balance");
    const crowded = page.locator(".point:has(.many)").last();
    if (await crowded.count()) await crowded.click().then(settle);
    await view("balance");
    for (const chart of ["Matchup", "Odds"]) await follow(chart).then(() => view(chart.toLowerCase()));
    await follow("Audit");
    await press("Run the audit");
    await page.getByText("Searching…").waitFor({ state: "detached" });
    await view("audit");
    const build = page.locator(".setting button").first();
    if (await build.count()) await build.click().then(() => view("build")).then(() => press("Cancel"));
    await press("Show changes");
    await view("changes");
    await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await follow("Review");
    await view("review");
    folder.write("broken.creature", `use ${game}\ncreature "Unfinished" {\n`);
    await page.getByText("Stale", { exact: true }).waitFor();
    await follow("Bestiary");
    await view("stale");
    errors.forEach((error) => console.error(error));
    await close();
  }
}
await browser.close();
