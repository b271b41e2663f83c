// What the what-if does to the bestiary.

import { build } from "./building.js";
import { h } from "./dom.js";
import { linkTo } from "./route.js";
import { scale } from "./scale.js";
import { ask, change, store } from "./store.js";
import { badge, button, counted, emptyState, pager, problemList, prose } from "./widgets.js";

const CHART = { width: 400, names: 156, letters: 26, row: 26, gap: 9, digit: 7.5 };

const state = { stat: "", page: 0 };

/** @param {Game} game */
function outcome(game) {
  const isTuned = store.project?.draft.files.some((file) => /\.(ya?ml|rules)$/i.test(file));
  return isTuned ? ask("effect", { game: game.id, ...state }, game.id) : null;
}

/**
 * The effect in one line, for a narrow window in which the rest is far below.
 * @param {Game} game
 */
export function effectInBrief(game) {
  const data = outcome(game)?.data;
  return data && h("p.gist", {}, data.creatures.total, " of ", data.compared, " changed, ", data.broken, " became illegal",
    data.unreadable > 0 && `, ${data.unreadable} unreadable`);
}

/** @param {Game} game */
export function effect(game) {
  const answer = outcome(game);
  if (!answer) {
    return emptyState("Try a change", "Edit a cell, a ruling or a formula to see what it does to every creature. Nothing is written until you save.");
  }
  const { data, problems } = answer;
  if (!data) return problemList(problems ?? []);
  const figure = (/** @type {string} */ kind, /** @type {number} */ count, /** @type {Child} */ words) =>
    h("li", { class: count > 0 && kind }, h("strong", {}, count), " ", h("span", {}, words));
  const stat = (/** @type {MovedStat} */ { label, count, causes }) =>
    h("li", {}, button(".plain", [h("strong", {}, label), " ", h("span", {}, counted(count, "creature")), because(causes)],
      () => change(state, { stat: label }), { "aria-pressed": String(label === data.chart?.label) }));
  return [
    h("h2", {}, "What it does"),
    h("ul.figures", { "aria-live": "polite" },
      figure("moved", data.creatures.total, ["of ", data.compared, " changed"]),
      figure("broken", data.broken, ["became illegal", data.broken > 0 && button("", "Mend all", () => build({ how: "mend_all" }))]),
      data.unreadable > 0 && figure("broken", data.unreadable, "became unreadable"),
      figure("mended", data.mended, "became legal")),
    data.chart && chart(data.chart),
    data.stats.length > 0 && h("section", {}, h("h3", {}, "Stats that moved"), h("ul.moved-stats", {}, data.stats.map(stat))),
    data.creatures.total > 0 && h("section", {}, h("h3", {}, "Creatures"), h("ul.affected", {}, data.creatures.items.map(creature))),
    pager(data.creatures, state),
  ];
}

/** @param {string[]} causes */
function because(causes) {
  return causes.length > 0 && h("small.causes", {}, causes.join(", "));
}

/** @param {Affected} affected */
function creature({ creature, old, new: now, problems, moves }) {
  const move = (/** @type {Move} */ it) =>
    h("li", {}, `${it.label} `, h("span.old", {}, it.old ?? "none"), " → ", h("strong", {}, it.new ?? "none"), " ", because(it.causes));
  return h("li", {},
    h("header", {},
      h("a", { href: linkTo(creature) }, creature.name),
      old !== now && badge({ verdict: now })),
    problems.map(({ message, severity, gone, causes }) =>
      h(`p.breach.${gone ? "gone" : severity}`, {}, gone && "No longer: ", prose(message), " ", because(causes))),
    h("ul", {}, moves.map(move)));
}

/**
 * One line for each pair of an old and a new value, from a ring to a dot.
 * @param {Chart} chart
 */
function chart({ label, shifts, leftOut }) {
  const { width, names, letters, row, gap, digit } = CHART;
  // The values are written beside their ends, so the longest sets the margins.
  const margin = Math.min((width - names) / 3, gap + digit * Math.max(...shifts.flatMap((it) => [it.old.length, it.new.length])));
  const axis = scale(shifts.flatMap((it) => [it.from, it.to]), names + margin, width - margin, 4);
  const height = shifts.length * row;
  const line = (/** @type {Shift} */ shift, /** @type {number} */ index) => {
    const [y, from, to] = [(index + 0.5) * row, axis.at(shift.from), axis.at(shift.to)];
    const others = shift.count > 1 ? ` & ${shift.count - 1} more` : "";
    const room = letters - others.length;
    const beside = (/** @type {number} */ x, /** @type {boolean} */ isLeft) =>
      ({ x: x + (isLeft ? -gap : gap), y, "text-anchor": isLeft ? "end" : "start" });
    return h(to < from ? "g.down" : "g.up", {},
      h("title", {}, `${shift.first}${others}: ${shift.old} → ${shift.new}`),
      h("text", { x: 0, y }, shift.first.length > room ? `${shift.first.slice(0, room - 1)}…` : shift.first, others),
      h("line", { x1: from, x2: to, y1: y, y2: y }),
      h("circle.old", { cx: from, cy: y, r: 4 }),
      h("circle.new", { cx: to, cy: y, r: 5 }),
      h("text.old", beside(from, from <= to), shift.old),
      h("text.new", beside(to, to < from), shift.new));
  };
  const rule = (/** @type {number} */ tick) => h("line.rule", { x1: axis.at(tick), x2: axis.at(tick), y1: 0, y2: height });
  return h("figure.shifts", {},
    h("figcaption", {}, h("h3", {}, label), h("span", {}, "○ before  ● after")),
    h("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${label}, before and after` },
      h("g", {}, axis.ticks.map(rule)), shifts.map(line)),
    leftOut > 0 && h("p.where", {}, `and ${counted(leftOut, "rarer pair")} of values`));
}
