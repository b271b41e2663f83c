// Boxes for values. What is typed in one stays there until the server has taken it, or Escape takes it back.

import { fieldOf, h } from "./dom.js";
import { store } from "./store.js";
import { repeater } from "./widgets.js";

/**
 * `seen` is the value that was typed over, and `href` the page that the box is on.
 * @typedef {{value: string, seen: string, label: string, href: string, enter: Enter,
 *   stage: "typed" | "sent" | "taken" | "refused", problems: Problem[]}} Typing
 */

/** `field` tells a box from all others. @typedef {{field: string, label: string, value: string, enter: Enter}} Box */

/** By field. @type {Map<string, Typing>} */
const typings = new Map();

/** The values that the server would not take. */
export function refused() {
  return [...typings].filter(([, typing]) => typing.stage === "refused");
}

/** Enters whatever is still being typed, and tries again what was refused. */
export function enterAll() {
  return Promise.all([...typings.values()].filter(({ stage }) => stage === "typed" || stage === "refused").map(send));
}

/** Once the page has the server's values, it shows those. */
export function forgetTaken() {
  const taken = [...typings].filter(([, typing]) => typing.stage === "taken");
  taken.forEach(([field]) => forget(field));
}

/** @param {string} field */
export function forget(field) {
  typings.delete(field);
  store.draw();
}

/** @param {Box} box */
export function showing({ field, value }) {
  return typings.get(field)?.value ?? value;
}

/**
 * Enters a value that was picked, not typed.
 * @param {Box} box
 * @param {string} value
 */
export function pick(box, value) {
  return send(type(box, value));
}

/**
 * A list to pick from, or else a box to type in.
 * @param {Box} box
 * @param {string[] | null} choices
 * @param {Attributes} attributes
 */
export function valueBox(box, choices, attributes = {}) {
  const shown = showing(box);
  if (!choices || shown.startsWith("=")) return textBox("input", box, attributes);
  const onchange = (/** @type {Event} */ event) => pick(box, fieldOf(event).value);
  const all = choices.includes(shown) ? choices : [shown, ...choices];
  return h("select", { ...common(box, attributes), size: null, onchange },
    all.map((choice) => h("option", { key: choice, value: choice }, choice || "—")));
}

/**
 * A box for several lines. Leaving it enters them, as does Ctrl-Enter.
 * @param {Box} box
 * @param {Attributes} attributes
 */
export function linesBox(box, attributes = {}) {
  return textBox("textarea", box, { rows: showing(box).split("\n").length, ...attributes });
}

/**
 * A box for a number, with buttons and arrow keys that step a whole one.
 * @param {Box} box
 * @param {Attributes} attributes
 */
export function stepper(box, attributes = {}) {
  const isWhole = () => /^([-+]?\d+)?$/.test(showing(box));
  const step = (/** @type {bigint} */ by) => isWhole() && pick(box, String(BigInt(showing(box)) + by));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  const side = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {bigint} */ by) =>
    repeater("", sign, () => step(by), { tabindex: -1, disabled: !isWhole(), "aria-label": `${word} ${box.label}` });
  return h("span.stepper", { class: showing(box).includes("=") && "formula", onkeydown },
    side("−", "Lower", -1n), textBox("input", box, attributes), side("+", "Raise", 1n));
}

/**
 * @param {"input" | "textarea"} name
 * @param {Box} box
 * @param {Attributes} attributes
 */
function textBox(name, box, attributes) {
  const enter = () => {
    const typing = typings.get(box.field);
    if (typing?.stage === "typed") send(typing);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") forget(box.field);
    if (event.key !== "Enter" || event.isComposing || (name === "textarea" && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    enter();
  };
  const oninput = (/** @type {Event} */ event) => type(box, fieldOf(event).value);
  // A step over to an editor leaves the box in focus, and its typing unfinished.
  const onblur = (/** @type {Event} */ event) => document.activeElement !== event.target && enter();
  return h(name, { ...common(box, attributes), oninput, onblur, onkeydown, autocomplete: "off", spellcheck: false });
}

/**
 * @param {Box} box
 * @param {Attributes} attributes
 */
function common(box, attributes) {
  const isInvalid = typings.get(box.field)?.stage === "refused" || attributes["aria-invalid"];
  return { ...attributes, key: box.field, value: showing(box), "aria-label": box.label, "aria-invalid": Boolean(isInvalid) && "true" };
}

/**
 * @param {Box} box
 * @param {string} value
 */
function type({ field, label, enter, value: shown }, value) {
  const earlier = typings.get(field);
  const isUnfinished = earlier?.stage === "typed" || earlier?.stage === "refused";
  /** @type {Typing} */
  const typing = { value, seen: isUnfinished ? earlier.seen : shown, label, href: location.hash, enter, stage: "typed", problems: [] };
  typings.set(field, typing);
  store.draw();
  return typing;
}

/** @param {Typing} typing */
async function send(typing) {
  typing.stage = "sent";
  typing.problems = await typing.enter(typing.value, typing.seen);
  typing.stage = typing.problems.length > 0 ? "refused" : "taken";
  store.draw();
}
