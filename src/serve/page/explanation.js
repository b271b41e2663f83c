// Why a value is what it is, as a tree that opens step by step.

import { h } from "./dom.js";
import { link } from "./route.js";
import { ask, store } from "./store.js";
import { button, problemList, prose } from "./widgets.js";

const LEVELS_OPEN = 3;

/** The branches that the reader has opened or closed, by their paths. @type {Map<string, boolean>} */
const turned = new Map();

/**
 * @param {Question} question
 * @param {string} subject
 */
export function explanation(question, subject) {
  const { data, problems } = ask("explanation", question, subject);
  if (!data) return problemList(problems ?? []);
  // A line of the layout that only shows one value adds nothing to it.
  const [{ from, value }] = data;
  const isRelay = data[0].wording && from.length === 1 && data[from[0].reason].value === value;
  return h("ul.reasons", {}, branch(data, isRelay ? from[0].reason : 0, [subject]));
}

/**
 * A reason can be reached by many ways, so only the branches that are open are made.
 * @param {Reason[]} reasons
 * @param {number} index
 * @param {string[]} above
 * @returns {Tag}
 */
function branch(reasons, index, above) {
  const { name, value, basis, ancestor, place, doc, wording, working, from } = reasons[index];
  const path = [...above, name];
  const [own, rest] = [path.join("\n"), [...path, ""].join("\n")];
  const isOpen = turned.get(own) ?? above.length <= (wording ? 1 : LEVELS_OPEN);
  const links = from.filter((it) => !it.folded || turned.get(rest));
  // Under a piece of text, its numbers are what is being asked about.
  if (wording) links.sort((a, b) => Number(reasons[b.reason].numeric) - Number(reasons[a.reason].numeric));
  const turn = (/** @type {string} */ key, /** @type {boolean} */ to) => () => {
    turned.set(key, to);
    store.draw();
  };
  const href = ["table", "ruling"].includes(basis) && link({ view: "rules", table: name.split(".")[0], cell: name });
  const line = [
    href && from.length === 0 ? h("a.name", { href }, name) : h("span.name", {}, name), " ", h("strong", {}, value), " ",
    basis !== "rule" && h(`span.tag.${basis}`, {}, ancestor ? `from ${ancestor}` : basis),
  ];
  const folded = from.filter((it) => it.folded).length;
  return h("li", {},
    from.length > 0 ? button(".plain.reason", line, turn(own, !isOpen), { "aria-expanded": String(isOpen) }) : h("div.reason", {}, line),
    h("div.about", {},
      doc && h("p.doc", {}, prose(doc)),
      working && !wording && h("p.working", {}, working.written,
        ![working.written, value].includes(working.filled) && h("span", {}, working.filled)),
      h("p.where", {}, place, href && from.length > 0 && [" · ", h("a", { href }, "Show in Rules")])),
    isOpen && from.length > 0 && h("ul", {},
      h("li", { hidden: folded === 0, class: "folded" }, button(".plain.why",
        `${turned.get(rest) ? "Hide" : "Show"} ${folded} that added nothing`, turn(rest, !turned.get(rest)))),
      links.map((it) => branch(reasons, it.reason, path))));
}
