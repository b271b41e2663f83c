// The game's tables and rulings, beside what a change to them does.

import { editRules } from "./dialogs.js";
import { h } from "./dom.js";
import { effect } from "./effect.js";
import { grid } from "./grid.js";
import { link, route } from "./route.js";
import { ask } from "./store.js";
import { emptyState, showing, stepper, valueBox } from "./widgets.js";

/** No table can have this name, since its file is that of the rulings. */
const RULINGS = { id: "rulings", label: "Rulings" };

/** @param {Game} game */
export function rules(game) {
  const pages = game.rulings ? [...game.tables, RULINGS] : game.tables;
  const chosen = pages.find(({ id }) => id === route().table) ?? pages[0];
  if (!chosen) return emptyState("Nothing to tune", `${game.title} has no tables and no rulings.`);
  const tab = (/** @type {typeof chosen} */ { id, label }) =>
    h("a", { href: link({ table: id }), "aria-current": id === chosen.id && "page" }, label);
  return [
    h("section.pane.tables", { "aria-label": "Rules" },
      h("nav.chips", { "aria-label": "Tables" }, pages.map(tab)),
      h("div", { key: chosen.id }, chosen === RULINGS ? rulings(game) : grid(game, chosen.id))),
    h("aside.pane.effect", { "aria-label": "Effect", tabindex: -1 }, effect(game)),
  ];
}

/** @param {Game} game */
function rulings(game) {
  return [
    h("h2", {}, "Rulings"),
    h("p.doc", {}, "Where the text is silent or allows two readings, the game takes one."),
    ask("rulings", { game: game.id }, game.id).data?.map((it) => ruling(game, it)),
  ];
}

/**
 * @param {Game} game
 * @param {Ruling} ruling
 */
function ruling(game, { name, question, reason, control, answer, was, inherited }) {
  const field = `ruling ${name}`;
  const enter = (/** @type {string} */ value) => editRules(game, { edit: "ruling", name, value }, { field, value });
  const option = (/** @type {string} */ choice) =>
    h("label.option", {},
      h("input", { type: "radio", name: field, checked: choice === showing(field, answer), onchange: () => enter(choice) }), choice);
  const box = () => control.numeric
    ? stepper(field, answer, enter, { "aria-label": name })
    : valueBox(field, null, answer, enter, { "aria-label": name });
  return h("section.ruling", { role: "group", "aria-label": `Ruling: ${name}`, class: was !== null && "edited" },
    h("h3", {}, name),
    h("p.question", {}, question),
    h("div.answer", {},
      control.choices?.map(option) ?? box(),
      was !== null && h("span.tag.edited", {}, `was ${was}`),
      inherited && !game.builtIn && h("span.tag.inherited", {}, "inherited")),
    h("p.doc", {}, reason));
}
