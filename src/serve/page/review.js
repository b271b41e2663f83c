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
  const { pending, folder, seal, rejected, accepted } = data;
  const acceptAll = () => act("review", { decision: "accept", seal }, `Accepted ${counted(pending.total, "change")}.`);
  const onchange = () => change(state, { isWhole: !state.isWhole });
  return h("section.pane.wide", { "aria-label": "Review" },
    data.problems.length > 0 && h("h2", {}, "Not everything can be read"),
    problemList(data.problems),
    pending.total === 0
      ? data.problems.length === 0 && emptyState("Nothing to review", "No change is waiting for the snapshots in ", h("code", {}, folder), ".")
      : h("header", {},
        h("div", {},
          h("h2", {}, `${counted(pending.total, "change")} to review`),
          h("p.doc", {}, "Accepting writes the snapshot in ", h("code", {}, folder), ". Rejecting keeps the old one.",
            store.project?.draft.edits ? " Your unsaved edits are not part of this." : "")),
        h("div.buttons", {},
          h("label.check", {}, h("input", { type: "checkbox", checked: state.isWhole, onchange }), "Unchanged lines"),
          button("", "Accept all", acceptAll))),
    accepted.length > 0 && h("p.accepted", {}, `Accepted ${accepted.length > 1 ? counted(accepted.length, "change") : accepted[0]}. `,
      button(".plain.why", "Undo accept", () => act("review", { decision: "undo" }, "The snapshots are as they were."))),
    h("div", {}, pending.items.map(card)),
    pager(pending, state),
    rejected > 0 && h("p.none", {},
      `${counted(rejected, "rejected change")}: the snapshots stay, so the test fails until the rules or scripts match them. `,
      button(".plain.why", "Review again", () => act("review", { decision: "reconsider" }))));
}

/** @param {Pending} pending */
function card({ seal, name, file, kind, lines }) {
  const decide = (/** @type {string} */ selector, /** @type {string} */ verb, /** @type {"accept" | "reject"} */ decision) =>
    button(selector, verb, () => act("review", { decision, seal }, `${verb}ed ${name}.`), { "aria-label": `${verb} ${name}` });
  const isShown = (/** @type {number} */ at) =>
    state.isWhole || lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some((line) => line.changed);
  const row = (/** @type {LinePair} */ line, /** @type {number} */ at) => {
    const side = (/** @type {string} */ mark, /** @type {string | null} */ text) =>
      h("td", { class: line.changed && text !== null && mark }, text || " ");
    if (isShown(at)) return h("tr", {}, side("removed", line.old), side("added", line.new));
    return (at === 0 || isShown(at - 1)) && h("tr.gap", {}, h("td", {}, "⋯"), h("td", {}, "⋯"));
  };
  return h("article.pending", { key: file, "aria-label": name },
    h("header", {},
      h("h3", {}, name), h("span.tag.edited", {}, kind), h("span.where", {}, file),
      h("div.buttons", {}, decide("", "Reject", "reject"), decide(".primary", "Accept", "accept"))),
    h("table.lines", {},
      h("thead", {}, h("tr", {}, h("th", {}, "Snapshot"), h("th", {}, kind === "orphaned" ? "Now: the creature is gone" : "Now"))),
      h("tbody", {}, lines.map(row))));
}
