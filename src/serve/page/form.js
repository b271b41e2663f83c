// A creature's inputs and parts as a form, beside its stat block.

import { newCreature } from "./dialogs.js";
import { focus, h } from "./dom.js";
import { chosenCreature, linkTo } from "./route.js";
import { statBlock } from "./stat-block.js";
import { act, ask } from "./store.js";
import { badge, button, emptyState, stepper, valueBox } from "./widgets.js";

const LETTERS_IN_FIELD = 11;

/**
 * The creature, or one of its parts. The id goes by a part's place, since its name changes with its value.
 * @typedef {{creature: Address, part: {kind: string, name: string, nth: number}[], id: string}} Spot
 */

/** @param {Game} game */
export function creatureForm(game) {
  const creature = chosenCreature();
  const create = button("", "New creature", () => newCreature(game));
  if (!creature) {
    const list = ask("creatures", { game: game.id }, `first of ${game.id}`).data;
    if (list?.total) location.replace(linkTo(list.items[0].creature, "creature"));
    return list?.total === 0 && emptyState("There are no creatures yet", create);
  }
  const id = JSON.stringify(creature);
  const { data, problems } = ask("form", { ...creature }, id);
  const sheet = ask("creature", { ...creature }).data;
  return [
    h("section.pane.wide.form", { "aria-label": "Form" },
      h("header", {}, h("h2", {}, creature.name), create,
        // In a narrow window the stat block is far below.
        sheet && h("p.gist", {}, badge(sheet), " ", sheet.problems[0]?.message)),
      h("div", { key: id }, data && holder(data, { creature, part: [], id })),
      problems && h("p.none", {}, "The form needs a creature that can be read.")),
    h("div.pane.wide", {}, statBlock(game, creature, null)),
  ];
}

/**
 * @param {Form} form
 * @param {Spot} spot
 * @returns {Child}
 */
function holder({ inputs, kinds }, spot) {
  const isGroup = (/** @type {Input} */ input) => input.fields[0]?.key !== null;
  const fields = (/** @type {Input[]} */ some) =>
    h("div.fields", {}, some.map((input) => input.fields.map((it) => field(input, it, spot))));
  // A group that nothing has written starts closed, unless it is the creature's first.
  const group = (/** @type {Input} */ input, /** @type {number} */ index) => {
    const isWanted = input.fields.some((it) => it.written) || (index === 0 && spot.part.length === 0);
    const mounted = (/** @type {HTMLDetailsElement} */ element) => (element.open = isWanted);
    return h("details.group", { mounted }, h("summary", {}, h("h3", {}, input.label), h("span.doc", {}, input.doc)), fields([input]));
  };
  return [fields(inputs.filter((it) => !isGroup(it))), inputs.filter(isGroup).map(group), kinds.map((it) => kind(it, spot))];
}

/**
 * @param {Input} input
 * @param {Field} field
 * @param {Spot} spot
 */
function field(input, { key, value, formula, written, ancestor, blamed }, { id, creature, part }) {
  const name = `${id} ${input.name} ${key}`;
  const enter = (/** @type {string} */ value) =>
    act("edit", { edit: "creature", creature, part, change: { do: "set", input: input.name, key, value } }, { field: name, value });
  const label = [...part.map((step) => step.name), input.label, key].filter(Boolean).join(" ");
  const attributes = { "aria-label": label, "aria-invalid": blamed, title: input.doc || null };
  const isLong = formula || input.control.choices?.some((choice) => choice.length > LETTERS_IN_FIELD);
  const reset = (/** @type {Event} */ event) => {
    focus(/** @type {Element} */ (event.target).closest(".field")?.querySelector("input, select"));
    enter("");
  };
  return h("div.field", { class: [written ? ancestor && "inherited" : "unwritten", isLong && "long"].filter(Boolean).join(" ") },
    h("span.label", {}, key ?? input.label,
      written && !ancestor && !input.fixed && button(".plain.reset", "↺", reset, { "aria-label": `Reset ${label}`, title: "Remove this entry" })),
    input.control.numeric
      ? stepper(name, formula ?? value, enter, attributes)
      : valueBox(name, input.control.choices, formula ?? value, enter, attributes),
    h("span.marks", {},
      ancestor && part.length === 0 && h("span.tag.inherited", { title: `Inherited from ${ancestor}` }, `from ${ancestor}`),
      formula && h("span.tag.formula", {}, `formula, gives ${value || "nothing"}`)));
}

/**
 * @param {PartKind} kind
 * @param {Spot} spot
 */
function kind({ name, label, doc, once, control, parts }, { id, creature, part: path }) {
  const add = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const change = { do: "add_part", kind: name, name: new FormData(form).get("name") ?? "" };
    if (await act("edit", { edit: "creature", creature, part: path, change })) form.reset();
  };
  const card = (/** @type {Part} */ part, /** @type {number} */ index) => {
    const spot = { creature, part: [...path, { kind: name, name: part.name, nth: part.nth }], id: `${id} ${name} ${index}` };
    const remove = () => act("edit", { edit: "creature", creature, part: spot.part, change: { do: "remove" } });
    return h("div.part", { role: "group", "aria-label": part.name, class: part.blamed && "blamed" },
      h("header", {},
        h("h4", {}, part.name),
        part.ancestor && h("span.tag.inherited", {}, `from ${part.ancestor}`),
        button(".plain.why", "Remove", remove, { "aria-label": `Remove ${part.name}` })),
      holder(part.form, spot));
  };
  const named = { name: "name", "aria-label": `New ${name}` };
  const asked = control?.choices
    ? h("select", named, control.choices.map((choice) => h("option", { value: choice }, choice)))
    : (control || !once) && h("input", { ...named, placeholder: "Name", autocomplete: "off" });
  return h("section.kind", { class: parts.length === 0 && "bare" },
    h("header", {}, h("h3", {}, label), h("span.doc", {}, doc)),
    h("div.parts", {}, parts.map(card)),
    !(once && parts.length > 0) && h("form.adder", { onsubmit: add }, asked, h("button", {}, `Add ${name}`)));
}
