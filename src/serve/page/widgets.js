// Small pieces that several views use.

import { fieldOf, h } from "./dom.js";
import { change } from "./store.js";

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
 * @param {(problem: Problem, index: number) => Child} extra
 */
export function problemList(problems, extra = () => null) {
  const item = (/** @type {Problem} */ problem, /** @type {number} */ index) =>
    h(`li.${problem.severity}`, {},
      message(problem.message),
      problem.help && h("p.help", {}, problem.severity === "waived" ? `Waived: ${problem.help}` : prose(problem.help)),
      problem.file && h("p.where", {}, `${problem.code} · ${problem.file}:${problem.line}`,
        problem.repeats > 0 && `, and ${counted(problem.repeats, "other place")}`, extra(problem, index)));
  return problems.length > 0 && h("ul.problems", {}, problems.map(item));
}

/**
 * Any lines after the first quote the source and point into it, so they must keep their columns.
 * @param {string} text
 */
function message(text) {
  const [first, ...rest] = text.split("\n");
  return [h("p.message", {}, prose(first)), rest.length > 0 && h("pre.code", {}, prose(rest.join("\n").replace(/^\n+/, "")))];
}

/**
 * The second click of a double-click does nothing, since another button may have slid under it by then.
 * @param {string} selector
 * @param {Child} label
 * @param {(event: Event) => unknown} press
 * @param {Attributes} attributes
 */
export function button(selector, label, press, attributes = {}) {
  return repeater(selector, label, (event) => event.detail > 1 || press(event), attributes);
}

/**
 * A button on which every click counts.
 * @param {string} selector
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function repeater(selector, label, onclick, attributes = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {Paged<unknown>} paged
 * @param {{page?: number}} state
 */
export function pager({ number, size, total }, state) {
  const last = Math.min(total, (number + 1) * size);
  const turnTo = (/** @type {number} */ page, /** @type {Event} */ event) => {
    const pane = fieldOf(event).closest(".pane");
    [pane, pane?.querySelector(".scroll")].forEach((list) => list?.scrollTo({ top: 0 }));
    pane?.scrollIntoView();
    change(state, { page });
  };
  // A disabled button would drop the focus.
  const turn = (/** @type {string} */ label, /** @type {number} */ page, /** @type {boolean} */ isThere) =>
    repeater("", label, (event) => isThere && turnTo(page, event), { "aria-disabled": String(!isThere) });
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
 * @param {string} label
 * @param {[string, string][]} options Each one's value and words.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function picker(label, options, chosen, choose) {
  const onchange = (/** @type {Event} */ event) => choose(fieldOf(event).value);
  return h("label.picker", {}, h("span", {}, label),
    h("select", { value: chosen, onchange, "aria-label": label }, options.map(([value, words]) => h("option", { value }, words))));
}

/**
 * Links to the pages of a view.
 * @param {string} label
 * @param {{id: string, label: string}[]} pages
 * @param {string} chosen
 * @param {(id: string) => string} linkTo
 */
export function chips(label, pages, chosen, linkTo) {
  return h("nav.chips", { "aria-label": label },
    pages.map(({ id, label }) => h("a", { href: linkTo(id), "aria-current": id === chosen && "page" }, label)));
}

/**
 * Buttons that drop down from one.
 * @param {string} label
 * @param {Child[]} items
 */
export function menu(label, ...items) {
  const close = (/** @type {Event} */ event) => fieldOf(event).closest("details")?.removeAttribute("open");
  const onfocusout = (/** @type {FocusEvent} */ event) => {
    const next = /** @type {Node | null} */ (event.relatedTarget);
    if (next && !fieldOf(event).closest("details")?.contains(next)) close(event);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(event);
  return h("details.menu", { name: "menu", onfocusout, onkeydown }, h("summary.button", {}, label), h("div", { onclick: close }, items));
}
