// The distribution of a roll.

import { h, submitted } from "./dom.js";
import { amend, chosenCreature, route } from "./route.js";
import { ask } from "./store.js";
import { problemList } from "./widgets.js";

/** @param {Game} game */
export function odds(game) {
  const [formula, creature] = [route().roll ?? "2d6", chosenCreature()];
  const { data, problems } = ask("odds", { game: game.id, formula, ...creature }, formula);
  return h("section.pane.wide", { "aria-label": "Odds" },
    h("form.tools", { onsubmit: submitted(({ roll }) => amend({ roll })) },
      h("input.code", { name: "roll", "aria-label": "Roll", required: true, defaultValue: formula, autocomplete: "off", spellcheck: false }),
      h("button", {}, "Show odds"),
      h("p.doc", {}, creature ? `A roll, or a formula that may read ${creature.name}.` : "A roll or a formula. Choose a creature to read its stats.")),
    problemList(problems ?? []),
    data && h("h2", {}, data.roll ?? formula, data.condition ? ` holds with chance ${data.average}` : ` averages ${data.average}`),
    data && !data.condition && bars(data.outcomes));
}

/** @param {Outcome[]} outcomes */
function bars(outcomes) {
  const most = outcomes.reduce((most, it) => Math.max(most, it.size), 0);
  const line = (/** @type {Outcome} */ { value, size, chance, atLeast }) =>
    h("tr", {}, h("th", { scope: "row" }, value), h("td", {}, chance), h("td", {}, atLeast),
      h("td", {}, h("div.bar", { style: { width: `${(100 * size) / most}%` } })));
  return h("table.odds", {},
    h("thead", {}, h("tr", {}, ["Total", "Chance", "At least"].map((label) => h("th", { scope: "col" }, label)), h("td"))),
    h("tbody", {}, outcomes.map(line)));
}
