// The game's tables, rulings and formulas, beside what a change to them does.

import { editRules } from "./dialogs.js";
import { fieldOf, h } from "./dom.js";
import { effect } from "./effect.js";
import { grid } from "./grid.js";
import { link, route } from "./route.js";
import { ask, change } from "./store.js";
import { linesBox, pick, showing, stepper, valueBox } from "./typing.js";
import { chips, prose } from "./widgets.js";

/** No table can have these names: one is that of the rulings' file, and the other is no name. */
const RULINGS = { id: "rulings", label: "Rulings" };
const FORMULAS = { id: "=", label: "Formulas" };

const state = { sought: "" };

/** @param {Game} game */
export function rules(game) {
  const pages = [...game.tables, ...(game.rulings ? [RULINGS] : []), FORMULAS];
  const { id } = pages.find((page) => page.id === route().table) ?? pages[0];
  const draw = new Map([[RULINGS.id, rulings], [FORMULAS.id, formulas]]).get(id);
  return [
    h("section.pane.tables", { "aria-label": "Rules" },
      chips("Tables", pages, id, (table) => link({ table, cell: null })),
      h("div", { key: id }, draw ? draw(game) : grid(game, id))),
    h("aside.pane.effect", { "aria-label": "Effect", tabindex: -1 }, effect(game)),
  ];
}

/**
 * @param {Game} game
 * @returns {Child}
 */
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
  const enter = (/** @type {string} */ value) => editRules(game, (game) => ({ edit: "ruling", game, name, value }));
  const box = { field: `${game.id} ruling ${name}`, label: name, value: answer, enter };
  const option = (/** @type {string} */ choice) =>
    h("label.option", {}, h("input", { type: "radio", name, checked: choice === showing(box), onchange: () => pick(box, choice) }), choice);
  const mounted = route().cell === `rulings.${name}` && ((/** @type {Element} */ element) => element.scrollIntoView());
  return h("section.ruling", { key: name, role: "group", "aria-label": `Ruling: ${name}`, class: was !== null && "edited", mounted },
    h("h3", {}, name),
    h("p.question", {}, prose(question)),
    h("div.answer", {},
      control.choices?.map(option) ?? (control.numeric ? stepper(box) : valueBox(box, null)),
      was !== null && h("span.tag.edited", {}, `was ${was}`),
      inherited && !game.builtIn && h("span.tag.inherited", {}, "inherited")),
    h("p.doc", {}, prose(reason)));
}

/**
 * @param {Game} game
 * @returns {Child}
 */
function formulas(game) {
  const all = ask("formulas", { game: game.id }, game.id).data ?? [];
  const found = all.filter(({ id, doc, text }) => `${id} ${doc} ${text}`.toLowerCase().includes(state.sought.toLowerCase()));
  const oninput = (/** @type {Event} */ event) => change(state, { sought: fieldOf(event).value });
  return [
    h("h2", {}, "Formulas"),
    h("p.doc", {}, "Each stat, let and check, as it is written. Leave a box to try it."),
    h("input", { type: "search", placeholder: "Find a formula", "aria-label": "Find a formula", value: state.sought, oninput }),
    found.map((it) => formula(game, it)),
  ];
}

/**
 * @param {Game} game
 * @param {Formula} formula
 */
function formula(game, { id, doc, text, was, file, inherited }) {
  /** @type {Enter} */
  const enter = (text, seen) => editRules(game, (game) => ({ edit: "formula", game, id, text, seen }));
  return h("section.formula", { key: id, class: was !== null && "edited" },
    h("header", {}, h("h3", {}, id), inherited && !game.builtIn && h("span.tag.inherited", {}, "inherited"), h("span.where", {}, file)),
    doc && h("p.doc", {}, prose(doc)),
    linesBox({ field: `${game.id} formula ${id}`, label: id, value: text, enter }, { class: "code" }),
    was !== null && h("del", {}, was));
}
