// A creature's stat block, in which every value opens its explanation.

import { encode } from "./api.js";
import { focus, h } from "./dom.js";
import { explanation } from "./explanation.js";
import { link } from "./route.js";
import { ask, change } from "./store.js";
import { badge, button, emptyState, problemList, prose } from "./widgets.js";

/** @typedef {{title: string, section?: string, label?: string | null, nth?: number, problem?: string}} Topic */

const state = {
  /** @type {Topic | null} */
  question: null,
  /** What gets the focus back. @type {Element | null} */
  opener: null,
};

/**
 * @param {Game} game
 * @param {Address} creature
 * @param {Child} action
 * @param {(problem: Problem) => Child} remedy
 */
export function statBlock(game, creature, action, remedy = () => null) {
  const { data: sheet, problems } = ask("creature", { ...creature });
  if (problems) {
    return emptyState(`${creature.name} is no longer there`, h("a", { href: link({ file: null, name: null }) }, "Show another creature"));
  }
  if (!sheet) return null;
  const question = followed(sheet);
  const why = (/** @type {Problem} */ problem, /** @type {number} */ index) => {
    const topic = { title: problem.message, problem: problem.message, nth: alike(sheet.problems.slice(0, index), problem.message) };
    return [sheet.sections.length > 0 && button(".plain.why", "Why?", open(topic)), remedy(problem)];
  };
  return h("div.sheet", { class: question && "explained", onkeydown },
    h("article.stat-block", { "aria-label": "Stat block" },
      h("header", {},
        h("div", {}, h("h2", {}, sheet.creature.name), sheet.title && button(".plain.fact.title", sheet.title, open({ title: "The title line" }))),
        h("div.standing", { "aria-live": "polite" }, badge(sheet)),
        action),
      problemList(sheet.problems, why),
      h("div", {}, sheet.sections.map((it) => section(it, question))),
      h("div.notes", {}, sheet.notes.map((note) => h("p", {}, note))),
      h("p.where", {}, sheet.place, sheet.parents.length > 0 && ` · extends ${sheet.parents.join(", ")}`),
      game.credit && h("p.credit", {}, game.credit)),
    question && h("aside.explanation", { key: state.question, "aria-label": "Explanation", tabindex: -1 },
      h("header", {}, h("h2", {}, prose(question.title)), button("", "Close", close)),
      explanation({ ...sheet.creature, section: question.section, nth: question.nth, problem: question.problem },
        encode({ ...sheet.creature, title: question.title, nth: question.problem && question.nth }))));
}

/**
 * The question stays open from one creature or edit to the next, as long as the stat block has its subject.
 * @param {Sheet} sheet
 * @returns {Topic | null}
 */
function followed(sheet) {
  const { question } = state;
  if (!question) return null;
  if (question.problem) return alike(sheet.problems, question.problem) > (question.nth ?? 0) ? question : null;
  if (question.section === undefined) return sheet.title ? question : null;
  const facts = sheet.sections.find((it) => it.title === question.section)?.facts ?? [];
  const isSame = (/** @type {Fact | undefined} */ it) => it?.label === question.label;
  const nth = isSame(facts[question.nth ?? 0]) ? question.nth : facts.findIndex(isSame);
  return nth === -1 ? null : { ...question, nth };
}

/**
 * How many of the problems have this message.
 * @param {Problem[]} problems
 * @param {string} message
 */
function alike(problems, message) {
  return problems.filter((problem) => problem.message === message).length;
}

/**
 * @param {Section} section
 * @param {Topic | null} question
 */
function section({ title, style, facts }, question) {
  const fact = (/** @type {Fact} */ { label, value }, /** @type {number} */ index) =>
    h("li", {}, button(".plain.fact", [label && h("span.label", {}, label), " ", h("span.value", {}, value)],
      open({ title: label ? `${title}: ${label}` : title, section: title, label, nth: index }),
      { "aria-expanded": String(question?.section === title && question.nth === index) }));
  return h(`section.${style}`, { "aria-label": title }, h("h3", {}, title), h("ul", {}, facts.map(fact)));
}

/** @param {Topic} question */
function open(question) {
  return (/** @type {Event} */ event) => {
    change(state, { question, opener: /** @type {Element} */ (event.currentTarget) });
    queueMicrotask(() => focus(document.querySelector(".explanation")));
  };
}

function close() {
  focus(state.opener);
  change(state, { question: null });
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key === "Escape" && state.question) close();
}
