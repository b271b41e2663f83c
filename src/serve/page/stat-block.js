// A creature's stat block, in which every value opens its explanation.

import { encode } from "./api.js";
import { focus, h } from "./dom.js";
import { explanation } from "./explanation.js";
import { link } from "./route.js";
import { ask, change } from "./store.js";
import { badge, button, emptyState, problemList } from "./widgets.js";

/** @typedef {{title: string, section?: string, label?: string | null, fact?: number, problem?: string}} Question */

const state = {
  /** @type {Question | null} */
  question: null,
  /** What gets the focus back. @type {Element | null} */
  opener: null,
};

/**
 * @param {Game} game
 * @param {Address} creature
 * @param {Child} action
 */
export function statBlock(game, creature, action) {
  const { data: sheet, problems } = ask("creature", { ...creature });
  if (problems) {
    return emptyState(`${creature.name} is no longer there`, h("a", { href: link({ file: null, name: null }) }, "Show another creature"));
  }
  if (!sheet) return null;
  const question = followed(sheet);
  const why = (/** @type {Problem} */ { message }) =>
    sheet.sections.length > 0 && button(".plain.why", "Why?", open({ title: message, problem: message }));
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
      h("header", {}, h("h2", {}, question.title), button("", "Close", close)),
      explanation({ ...sheet.creature, section: question.section, fact: question.fact, problem: question.problem },
        encode({ ...sheet.creature, title: question.title }))));
}

/**
 * The question stays open from one creature or edit to the next, as long as the stat block has its subject.
 * @param {Sheet} sheet
 * @returns {Question | null}
 */
function followed(sheet) {
  const { question } = state;
  if (!question) return null;
  if (question.problem) return sheet.problems.some((it) => it.message === question.problem) ? question : null;
  if (question.section === undefined) return sheet.title ? question : null;
  const facts = sheet.sections.find((it) => it.title === question.section)?.facts ?? [];
  const isSame = (/** @type {Section["facts"][0] | undefined} */ it) => it?.label === question.label;
  const fact = isSame(facts[question.fact ?? 0]) ? question.fact : facts.findIndex(isSame);
  return fact === -1 ? null : { ...question, fact };
}

/**
 * @param {Section} section
 * @param {Question | null} question
 */
function section({ title, style, facts }, question) {
  const fact = (/** @type {Section["facts"][0]} */ { label, value }, /** @type {number} */ index) =>
    h("li", {}, button(".plain.fact", [label && h("span.label", {}, label), " ", h("span.value", {}, value)],
      open({ title: label ? `${title}: ${label}` : title, section: title, label, fact: index }),
      { "aria-expanded": String(question?.section === title && question.fact === index) }));
  return h(`section.${style}`, { "aria-label": title }, h("h3", {}, title), h("ul", {}, facts.map(fact)));
}

/** @param {Question} question */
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
