// Small pieces that several views use.

import { fieldOf, h, unentered } from "./dom.js";
import { change, store } from "./store.js";

const MARKS = { legal: "✓", warned: "!", illegal: "✕", unreadable: "?" };

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Standing} standing */
export function badge({ verdict, warnings = 0 }) {
  const kind = verdict === "legal" && warnings ? "warned" : verdict;
  const words = kind === "warned" ? counted(warnings, "warning") : verdict;
  return h(`span.badge.${kind}`, {}, h("span", { "aria-hidden": "true" }, MARKS[kind]), words);
}

/**
 * A message, with the names that it puts in backticks set as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? h("code", {}, piece) : piece));
}

/**
 * @param {Problem[]} problems
 * @param {(problem: Problem) => Child} extra
 */
export function problemList(problems, extra = () => null) {
  const item = (/** @type {Problem} */ problem) =>
    h(`li.${problem.severity}`, {},
      h("p.message", {}, prose(problem.message)),
      problem.help && h("p.help", {}, prose(problem.help)),
      problem.reason && h("p.help", {}, `Waived: ${problem.reason}`),
      problem.file && h("p.where", {}, `${problem.code} · ${problem.file}:${problem.line}`, extra(problem)));
  return problems.length > 0 && h("ul.problems", {}, problems.map(item));
}

/**
 * @param {string} selector
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick
 * @param {Record<string, unknown>} attributes
 */
export function button(selector, label, onclick, attributes = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {Paged<unknown>} paged
 * @param {{page: number}} state
 */
export function pager({ number, size, total }, state) {
  const last = Math.min(total, (number + 1) * size);
  // A disabled button would drop the focus.
  const turn = (/** @type {string} */ label, /** @type {number} */ page, /** @type {boolean} */ isThere) =>
    button("", label, () => isThere && change(state, { page }), { "aria-disabled": String(!isThere) });
  return total > size && h("div.pager", {},
    turn("Previous", number - 1, number > 0),
    h("span", {}, number * size + 1, "–", last, " of ", total),
    turn("Next", number + 1, last < total));
}

/**
 * @param {string} heading
 * @param {Child[]} words
 */
export function emptyState(heading, ...words) {
  return h("div.empty", {}, h("h2", {}, heading), h("p", {}, words));
}

/**
 * @param {string} label
 * @param {Measure[]} measures
 * @param {string | undefined} chosen
 * @param {(id: string) => void} choose
 */
export function measurePicker(label, measures, chosen, choose) {
  const options = (/** @type {string} */ group) =>
    measures.filter((it) => it.group === group).map((it) => h("option", { value: it.id }, it.label));
  const groups = [...new Set(measures.map((measure) => measure.group))];
  const onchange = (/** @type {Event} */ event) => choose(fieldOf(event).value);
  return h("label.picker", {}, h("span", {}, label),
    h("select", { value: chosen, onchange, "aria-label": label },
      groups.map((group) => h("optgroup", { label: group }, options(group)))));
}

/**
 * The measure with this id or else the first number that the game's stat block shows.
 * @param {Game} game
 * @param {string | undefined} id
 * @returns {Measure | undefined}
 */
export function measureOrFirst({ measures }, id) {
  const order = (/** @type {Measure} */ it) => it.prominence ?? measures.length;
  const numbers = measures.filter((it) => it.numeric).sort((a, b) => order(a) - order(b));
  return measures.find((it) => it.id === id) ?? numbers[0] ?? measures[0];
}

/**
 * What a field shows: what was just entered in it, or else the server's value.
 * @param {string} field
 * @param {string} value
 */
export function showing(field, value) {
  return store.entered.get(field) ?? (store.refusal?.field === field ? store.refusal.value : null) ?? value;
}

/**
 * A list to pick from or a box to type in. Escape takes back typing, and a value that was refused.
 * @param {string} field What tells it from all others.
 * @param {string[] | null} choices
 * @param {string} value
 * @param {(value: string) => unknown} enter
 * @param {Record<string, unknown>} attributes
 */
export function valueBox(field, choices, value, enter, attributes) {
  const isRefused = store.refusal?.field === field;
  const shown = showing(field, value);
  const common = {
    ...attributes,
    key: field,
    value: shown,
    "aria-invalid": (isRefused || attributes["aria-invalid"]) && "true",
    onchange: (/** @type {Event} */ event) => enter(fieldOf(event).value),
  };
  if (choices?.includes(shown) || (choices && shown === "")) {
    const all = choices.includes(shown) ? choices : [shown, ...choices];
    return h("select", common, all.map((choice) => h("option", { value: choice }, choice || "—")));
  }
  const onkeyup = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    unentered.delete(fieldOf(event));
    change(store, { refusal: null });
  };
  return h("input", { ...common, onkeyup, autocomplete: "off", spellcheck: "false" });
}

/**
 * A box for a number, with buttons and arrow keys that step a whole one.
 * @param {string} field
 * @param {string} value
 * @param {(value: string) => unknown} enter
 * @param {Record<string, unknown>} attributes
 */
export function stepper(field, value, enter, attributes) {
  const isWhole = (/** @type {string} */ text) => /^([-+]?\d+)?$/.test(text);
  const step = (/** @type {string} */ from, /** @type {bigint} */ by) => isWhole(from) && enter(String(BigInt(from) + by));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
    if (!by) return;
    event.preventDefault();
    unentered.delete(fieldOf(event));
    step(fieldOf(event).value, by);
  };
  const shown = showing(field, value);
  const side = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {bigint} */ by) =>
    button("", sign, () => step(showing(field, value), by), {
      tabindex: -1, disabled: !isWhole(shown), "aria-label": `${word} ${attributes["aria-label"]}`,
    });
  return h("span.stepper", { class: shown.startsWith("=") && "formula" },
    side("−", "Lower", -1n), valueBox(field, null, value, enter, { ...attributes, onkeydown }), side("+", "Raise", 1n));
}
