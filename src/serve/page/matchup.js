// Every creature against every other, as a heat map.

import { fieldOf, h } from "./dom.js";
import { amend, linkTo, route } from "./route.js";
import { ask } from "./store.js";
import { counted, picker, problemList } from "./widgets.js";

/** @param {Game} game */
export function matchup(game) {
  const { stat, search, given } = route();
  const { data, problems } = ask("matchup", { game: game.id, stat, search, with: given }, game.id);
  const box = (/** @type {string} */ key, /** @type {string} */ label, /** @type {string} */ placeholder) =>
    h("input", { type: "search", "aria-label": label, placeholder, value: route()[key] ?? "",
      oninput: (/** @type {Event} */ event) => amend({ [key]: fieldOf(event).value || null }) });
  return h("section.pane.wide", { "aria-label": "Matchup" },
    h("div.tools", {},
      data && picker("Compare", data.stats, data.stat, (stat) => amend({ stat })),
      box("search", "Search", "Search"), box("given", "Inputs of the matchup", "input=value")),
    problemList(problems ?? []),
    data && heatMap(data.rows),
    data && h("p.count", {}, "Each row attacks each column, with its best. The one that beats most comes first. ",
      data.leftOut > 0 && `${counted(data.leftOut, "creature")} left out: search to choose which meet.`));
}

/** @param {MatchupRow[]} rows */
function heatMap(rows) {
  const sizes = rows.flatMap((row) => row.against).flatMap((it) => it?.size ?? []);
  const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
  const name = (/** @type {MatchupRow} */ { creature, name }) => creature ? h("a", { href: linkTo(creature) }, name) : name;
  const line = (/** @type {MatchupRow} */ row) =>
    h("tr", {}, h("th", { scope: "row" }, name(row)), h("td.wins", {}, row.wins), row.against.map((it, at) => {
      const heat = it && high > low ? (it.size - low) / (high - low) : 0;
      const title = it && `${row.name} against ${rows[at].name}: ${it.text}`;
      return h("td", { title, class: !it && "idle", style: { "--heat": `${Math.round(100 * heat)}%` } }, it?.text);
    }));
  return h("div.scroll", {}, h("table.heat", {},
    h("thead", {}, h("tr", {}, h("td"), h("th", { scope: "col" }, h("span", {}, "Wins")), rows.map((row) => h("th", { scope: "col" }, h("span", {}, name(row)))))),
    h("tbody", {}, rows.map(line))));
}
