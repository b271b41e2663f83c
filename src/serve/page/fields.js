// The fields for the inputs of a creature or a part.

import { fieldOf, focus, h } from "./dom.js";
import { changeAt } from "./part-ids.js";
import { report } from "./store.js";
import { forget, pick, showing, stepper, valueBox } from "./typing.js";
import { button, prose } from "./widgets.js";

const LETTERS_IN_FIELD = 11;

/**
 * @param {Input[]} all
 * @param {Spot} spot
 * @returns {Child}
 */
export function inputs(all, spot) {
  const isGroup = (/** @type {Input} */ input) => input.fields[0]?.key !== null;
  const fields = (/** @type {Input[]} */ some) => h("div.fields", {}, some.flatMap((input) => input.fields.map((it) => field(input, it, spot))));
  // A group that nothing has written starts closed, unless it is the creature's first.
  const group = (/** @type {Input} */ input, /** @type {number} */ index) => {
    const isWanted = input.fields.some((it) => it.written) || (index === 0 && spot.names.length === 0);
    const mounted = (/** @type {HTMLDetailsElement} */ element) => (element.open = isWanted);
    return h("details.group", { key: input.name, mounted },
      h("summary", {}, h("h3", {}, input.label), limitsLeft(input.limits), h("span.doc", {}, prose(input.doc))), fields([input]));
  };
  return [fields(all.filter((it) => !isGroup(it))), all.filter(isGroup).map(group)];
}

/** @param {Limit[]} limits */
export function limitsLeft(limits) {
  return limits.map((limit) => h("span.limit", { title: limit.doc || null, class: isPassed(limit) && "passed" },
    `${limit.used} of ${limit.most}, ${isPassed(limit) ? `${limit.left.slice(1)} over` : `${limit.left} left`}`));
}

/** @param {Limit} limit */
function isPassed({ left }) {
  return left.startsWith("-");
}

/**
 * @param {Input} input
 * @param {Field} field
 * @param {Spot} spot
 */
function field(input, { key, value, items, formula, written, ancestor, blamed, limits }, spot) {
  const { choices, numeric } = input.control;
  const label = [...spot.names, input.label, key].filter(Boolean).join(" ");
  const enter = (/** @type {string} */ value) => changeAt(spot, { do: "set", input: input.name, key, value });
  const isTicked = input.list && choices && !formula;
  const box = { field: `${spot.id} ${input.name} ${key}`, label, value: formula ?? (isTicked ? listed(items) : value), enter };
  const attributes = { "aria-invalid": blamed, title: input.doc || null };
  const isLong = formula || choices?.some((choice) => choice.length > LETTERS_IN_FIELD);
  const reset = (/** @type {Event} */ event) => {
    focus(fieldOf(event).closest(".field")?.querySelector("input, select"));
    forget(box.field);
    report(enter(""));
  };
  // A limit of the field's own number needs only its end. Any other is shared, or is one that the field sets.
  const limit = (/** @type {Limit} */ it) => it.used === value
    ? h("span.limit", { title: it.doc || null, class: isPassed(it) && "passed" }, `at most ${it.most}`)
    : limitsLeft([it]);
  const control = () => {
    if (isTicked) return ticks(box, choices);
    return numeric ? stepper(box, attributes) : valueBox(box, formula ? null : choices, attributes);
  };
  return h("div.field", { key: box.field, class: [written ? ancestor && "inherited" : "unwritten", isLong && "long", isTicked && "whole"] },
    h("span.label", {}, key ?? input.label,
      written && !ancestor && !input.fixed && button(".plain.reset", "↺", reset, { "aria-label": `Reset ${label}`, title: "Remove this entry" })),
    control(),
    h("span.marks", {},
      limits.map(limit),
      ancestor && spot.names.length === 0 && h("span.tag.inherited", { title: `Inherited from ${ancestor}` }, `from ${ancestor}`),
      formula && h("span.tag.formula", {}, `formula, gives ${value || "nothing"}`)));
}

/**
 * A list of rows, as a box to tick for each.
 * @param {import("./typing.js").Box} box
 * @param {string[]} choices
 */
function ticks(box, choices) {
  const isIn = (/** @type {string} */ choice) => `, ${showing(box).slice(1, -1)}, `.includes(`, ${spelt(choice)}, `);
  const tick = (/** @type {string} */ choice) => {
    const onchange = () => pick(box, listed(choices.filter((it) => isIn(it) !== (it === choice))));
    return h("label.option", {}, h("input", { type: "checkbox", checked: isIn(choice), onchange }), choice);
  };
  return h("div.answer", { role: "group", "aria-label": box.label }, choices.map(tick));
}

/** @param {string[]} rows */
function listed(rows) {
  return `[${rows.map(spelt).join(", ")}]`;
}

/** @param {string} row */
function spelt(row) {
  return /[,"#[\]{}]/.test(row) ? JSON.stringify(row) : row;
}
