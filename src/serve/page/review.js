// Creatures that differ from their snapshots, side by side, to accept or reject.

import { h } from "./dom.js";
import { act, ask, change, store } from "./store.js";
import { button, counted, emptyState, pager, problemList } from "./widgets.js";

/** The lines shown on each side of a change. */
const CONTEXT = 2;

const state = { page: 0, isWhole: false };

export function review() {
  const { data, problems } = ask("review", { page: state.page });
  if (!data) return h("div.pane.wide", {}, problemList(problems ?? []));
  const { pending, folder, seal, rejected } = data;
  const acceptAll = () => act("review", { decision: "accept", seal }, { notice: `Accepted ${counted(pending.total, "change")}.` });
  const onchange = () => change(state, { isWhole: !state.isWhole });
  return h("section.pane.wide", { "aria-label": "Review" },
    problemList(data.problems),
    pending.total === 0
      ? emptyState("Nothing to review", "No change is waiting for the snapshots in ", h("code", {}, folder), ".")
      : h("header", {},
        h("div", {},
          h("h2", {}, `${counted(pending.total, "change")} to review`),
          h("p.doc", {}, "Accepting writes the snapshot in ", h("code", {}, folder), ". Rejecting keeps the old one.",
            store.project?.draft.edits ? " Your unsaved edits are not part of this." : "")),
        h("div.buttons", {},
          h("label.check", {}, h("input", { type: "checkbox", checked: state.isWhole, onchange }), "Unchanged lines"),
          button("", "Accept all", acceptAll))),
    h("div", {}, pending.items.map(card)),
    pager(pending, state),
    rejected > 0 && h("p.none", {},
      `${counted(rejected, "rejected change")}: the snapshots stay, so the test fails until the rules or scripts match them. `,
      button(".plain.why", "Review again", () => act("review", { decision: "reconsider" }))));
}

/** @param {Pending} pending */
function card({ seal, name, file, kind, lines }) {
  const decide = (/** @type {string} */ selector, /** @type {string} */ verb) =>
    button(selector, verb, () => act("review", { decision: verb.toLowerCase(), seal }, { notice: `${verb}ed ${name}.` }),
      { "aria-label": `${verb} ${name}` });
  const isShown = (/** @type {number} */ at) =>
    state.isWhole || lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some((line) => line.changed);
  const row = (/** @type {Pending["lines"][0]} */ line, /** @type {number} */ at) => {
    const side = (/** @type {string} */ mark, /** @type {string | null} */ text) =>
      h("td", { class: line.changed && text !== null && mark }, text || " ");
    if (isShown(at)) return h("tr", {}, side("removed", line.old), side("added", line.new));
    return (at === 0 || isShown(at - 1)) && h("tr.gap", {}, h("td", {}, "⋯"), h("td", {}, "⋯"));
  };
  return h("article.pending", { "aria-label": name },
    h("header", {},
      h("h3", {}, name), h("span.tag.edited", {}, kind), h("span.where", {}, file),
      h("div.buttons", {}, decide("", "Reject"), decide(".primary", "Accept"))),
    h("table.lines", {},
      h("thead", {}, h("tr", {}, h("th", {}, "Snapshot"), h("th", {}, kind === "orphaned" ? "Now: the creature is gone" : "Now"))),
      h("tbody", {}, lines.map(row))));
}
