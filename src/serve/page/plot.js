// Any stat or input plotted against another.

import { fieldOf, focus, h } from "./dom.js";
import { go, linkTo, route } from "./route.js";
import { scale } from "./scale.js";
import { ask, change, store } from "./store.js";
import { badge, counted, emptyState, measureOrFirst, measurePicker, pager, problemList } from "./widgets.js";

const MARGIN = { top: 24, right: 16, bottom: 52, left: 64, inside: 20 };
const LETTER_WIDTH = 7;
const LETTERS_IN_NAME = 14;
/** The room that a name needs, across its line. */
const NAME_HEIGHT = 18;
const LARGEST_RADIUS = 13;

/** Points that would cover one another, drawn as one where the first is. @typedef {{x: number, y: number, indices: number[], points: Point[]}} Mark */

const state = {
  /** The mark whose creatures are listed. @type {Mark | null} */
  chosen: null,
  /** What that mark was chosen in. Any change may move its points. */
  chosenIn: "",
  page: 0,
  /** The mark that Tab stops at. */
  cursor: 0,
  width: 0,
  height: 0,
};
const sizes = new ResizeObserver(([{ contentRect }]) => change(state, { width: contentRect.width, height: contentRect.height }));

/** @param {Game} game */
export function plot(game) {
  const y = measureOrFirst(game, route().y);
  const others = game.measures.filter((it) => it.numeric && it !== y);
  const x = measureOrFirst(game, route().x ?? (others.find((it) => it.required) ?? others[0])?.id);
  if (!x || !y) return emptyState("Nothing to plot", `${game.title} has no stats.`);
  const chosenIn = `${game.id} ${x.id} ${y.id} ${store.project?.version}`;
  if (state.chosenIn !== chosenIn) Object.assign(state, { chosen: null, chosenIn });
  const query = { game: game.id, x: x.id, y: y.id, points: state.chosen?.indices.join(), page: state.page };
  const { data, problems } = ask("plot", query, game.id);
  const pick = (/** @type {string} */ axis) => (/** @type {string} */ id) => go({ [axis]: id });
  return [
    h("section.pane.plot", { "aria-label": "Plot" },
      h("div.tools", {},
        measurePicker("Plot", game.measures, y.id, pick("y")),
        measurePicker("against", game.measures, x.id, pick("x")),
        h("p.key", {}, h("span.legal", {}, "● legal"), h("span.illegal", {}, "◆ has an illegal creature"))),
      h("div.canvas", { mounted: (/** @type {Element} */ element) => (sizes.disconnect(), sizes.observe(element)) },
        data && (data.points.length > 0 ? state.width > 0 && drawing(data) : emptyState("Nothing to plot", "No creature has both of these."))),
      problemList(problems ?? []),
      h("p.count", {},
        store.project?.draft.edits ? "With your unsaved edits. " : "",
        "A number counts the creatures at or close to its point. ",
        data?.leftOut ? `Left out, for lack of a value: ${counted(data.leftOut, "creature")}.` : "")),
    data?.chosen && state.chosen && h("aside.pane.at-point", { "aria-label": "Creatures at the point" },
      h("h2", {}, values(data, state.chosen)),
      h("ul", {}, data.chosen.items.map((row) =>
        h("li", {}, h("div", {}, h("a", { href: linkTo(row.creature) }, row.creature.name), h("small", {}, row.title)), badge(row)))),
      pager(data.chosen, state)),
  ];
}

/**
 * Every name on an axis is written, so a crowded axis turns its names, and then outgrows the window.
 * @param {Plot} plot
 */
function drawing(plot) {
  const { x, y, points } = plot;
  const widest = (/** @type {Axis} */ { names }) => LETTER_WIDTH * Math.min(LETTERS_IN_NAME, Math.max(0, ...(names ?? []).map((it) => it.length)));
  const room = (/** @type {Axis} */ { names }) => (names?.length ?? 0) * NAME_HEIGHT + 2 * MARGIN.inside;
  const left = Math.max(MARGIN.left, 36 + widest(y));
  const width = Math.max(state.width, left + room(x) + MARGIN.right);
  const right = width - MARGIN.right;
  const isTurned = (x.names?.length ?? 0) * (widest(x) + LETTER_WIDTH) > right - left;
  const below = MARGIN.bottom + (isTurned ? widest(x) - NAME_HEIGHT : 0);
  const height = Math.max(state.height, MARGIN.top + room(y) + below);
  const [top, bottom] = [MARGIN.top, height - below];
  const across = axis(x, points.map((it) => it.x), left + MARGIN.inside, right - MARGIN.inside, 80);
  const up = axis(y, points.map((it) => it.y), bottom - MARGIN.inside, top, 40);
  const marks = gathered(points, across.at, up.at);
  const under = (/** @type {number} */ at) => isTurned
    ? { transform: `translate(${at} ${bottom + 6}) rotate(-90)`, "text-anchor": "end" }
    : { x: at, y: bottom + 14, "text-anchor": "middle" };
  return h("svg", { width, height, role: "group", "aria-label": `${y.label} by ${x.label}` },
    h("g.across", {}, across.ticks.map(({ at, name }) => [h("line.rule", { x1: at, x2: at, y1: top, y2: bottom }), h("text", under(at), name)])),
    h("g", {}, up.ticks.map(({ at, name }) =>
      [h("line.rule", { x1: left, x2: right, y1: at, y2: at }), h("text", { x: left - 8, y: at, "text-anchor": "end" }, name)])),
    h("text.axis", { x: (left + right) / 2, y: height - 12 }, x.label),
    h("text.axis", { transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }, y.label),
    h("g", { onkeydown }, marks.map((it, index) => mark(plot, it, index, index === Math.min(state.cursor, marks.length - 1), it.x > (left + right) / 2))));
}

/**
 * Joins marks for as long as two would touch. A joined mark is larger, and may then touch a third.
 * @param {Point[]} points
 * @param {(value: number) => number} across
 * @param {(value: number) => number} up
 */
function gathered(points, across, up) {
  /** @type {Mark[]} */
  let marks = points.map((point, index) => ({ x: across(point.x), y: up(point.y), indices: [index], points: [point] }));
  for (let before = Infinity; marks.length < before;) {
    before = marks.length;
    /** @type {Mark[]} */
    const kept = [];
    // The points come from left to right, so only the latest marks can be near.
    let first = 0;
    for (const mark of marks) {
      while (first < kept.length && mark.x - kept[first].x > 2 * LARGEST_RADIUS) first += 1;
      const near = kept.slice(first).find((it) => Math.abs(it.y - mark.y) <= 2 * LARGEST_RADIUS &&
        Math.hypot(it.x - mark.x, it.y - mark.y) < radius(it) + radius(mark));
      near?.indices.push(...mark.indices);
      near?.points.push(...mark.points);
      if (!near) kept.push(mark);
    }
    marks = kept;
  }
  return marks;
}

/** @param {Mark} mark */
function creaturesAt({ points }) {
  return points.reduce((sum, point) => sum + point.count, 0);
}

/** @param {Mark} mark */
function radius(mark) {
  const count = creaturesAt(mark);
  return count > 1 ? Math.min(LARGEST_RADIUS, 7 + 2 * String(count).length) : 6;
}

/**
 * @param {Plot} plot
 * @param {Mark} mark
 */
function values(plot, { points }) {
  const span = (/** @type {"x" | "y"} */ axis) => {
    const texts = points.toSorted((a, b) => a[axis] - b[axis]).map((point) => point[`${axis}Text`]);
    return `${plot[axis].label} ${[...new Set([texts[0], texts.at(-1)])].join(" to ")}`;
  };
  return `${span("y")}, ${span("x")}`;
}

/**
 * @param {Plot} plot
 * @param {Mark} mark
 * @param {number} index
 * @param {boolean} isStop Whether Tab stops at it.
 * @param {boolean} isLeft Whether its words go to its left.
 */
function mark(plot, mark, index, isStop, isLeft) {
  const [count, r, { first }] = [creaturesAt(mark), radius(mark), mark.points[0]];
  const words = `${count > 1 ? counted(count, "creature") : first.name}: ${values(plot, mark)}`;
  const onclick = (/** @type {Event} */ event) => {
    if (count > 1) event.preventDefault();
    change(state, { cursor: index, chosen: count > 1 ? mark : null, page: 0 });
  };
  const attributes = { href: linkTo(first), onclick, "aria-label": words, tabindex: isStop ? 0 : -1 };
  const [isLegal, half] = [mark.points.every((point) => point.legal === point.count), r * 0.85];
  return h(isLegal ? "a.point.legal" : "a.point.illegal", { ...attributes, transform: `translate(${mark.x} ${mark.y})` },
    isLegal ? h("circle", { r }) : h("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 2, transform: "rotate(45)" }),
    count > 1 && h("text.many", {}, String(count)),
    h("text.who", { x: isLeft ? -r - 8 : r + 8, "text-anchor": isLeft ? "end" : "start" }, words));
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 * @param {number} gap The room that one number needs.
 * @returns {{at: (value: number) => number, ticks: {at: number, name: string | number}[]}}
 */
function axis({ names }, values, from, to, gap) {
  if (names) {
    const at = (/** @type {number} */ value) => from + ((value + 0.5) / names.length) * (to - from);
    const short = (/** @type {string[]} */ letters) => letters.length > LETTERS_IN_NAME ? [...letters.slice(0, LETTERS_IN_NAME - 1), "…"] : letters;
    return { at, ticks: names.map((name, index) => ({ at: at(index), name: short([...name]).join("") })) };
  }
  const { ticks, at } = scale(values, from, to, Math.max(1, Math.abs(to - from) / gap));
  return { at, ticks: ticks.map((tick) => ({ at: at(tick), name: tick })) };
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { nextElementSibling: after, previousElementSibling: before } = fieldOf(event);
  const next = { ArrowRight: after, ArrowUp: after, ArrowLeft: before, ArrowDown: before }[event.key];
  if (!next) return;
  event.preventDefault();
  focus(next);
  change(state, { cursor: state.cursor + (next === after ? 1 : -1) });
}
