// Any stat or input plotted against another.

import { fieldOf, focus, h } from "./dom.js";
import { go, linkTo, route } from "./route.js";
import { scale } from "./scale.js";
import { ask, change, store } from "./store.js";
import { badge, counted, emptyState, measureOrFirst, measurePicker, pager, problemList } from "./widgets.js";

const MARGIN = { top: 24, right: 16, bottom: 52, left: 64, inside: 20 };
const LETTER_WIDTH = 7;

const state = {
  /** The point whose creatures are listed. @type {Point | null} */
  chosen: null,
  page: 0,
  /** The point that Tab stops at. */
  cursor: 0,
  width: 0,
  height: 0,
};
const sizes = new ResizeObserver(([{ contentRect }]) => change(state, { width: contentRect.width, height: contentRect.height }));

/** @param {Game} game */
export function balance(game) {
  const y = measureOrFirst(game, route().y);
  const others = game.measures.filter((it) => it.numeric && it !== y);
  const x = measureOrFirst(game, route().x ?? (others.find((it) => it.required) ?? others[0])?.id);
  if (!x || !y) return emptyState("Nothing to plot", `${game.title} has no stats.`);
  const query = { game: game.id, x: x.id, y: y.id, at_x: state.chosen?.xText, at_y: state.chosen?.yText, page: state.page };
  const { data, problems } = ask("plot", query, game.id);
  const pick = (/** @type {string} */ axis) => (/** @type {string} */ id) => {
    state.chosen = null;
    go({ [axis]: id });
  };
  return [
    h("section.pane.plot", { "aria-label": "Plot" },
      h("div.tools", {},
        measurePicker("Plot", game.measures, y.id, pick("y")),
        measurePicker("against", game.measures, x.id, pick("x")),
        h("p.key", {}, h("span.legal", {}, "● legal"), h("span.illegal", {}, "◆ has an illegal creature"))),
      h("div.canvas", { mounted: (/** @type {Element} */ element) => (sizes.disconnect(), sizes.observe(element)) },
        data && (data.points.length > 0 ? state.width > 0 && plot(data) : emptyState("Nothing to plot", "No creature has both of these."))),
      problemList(problems ?? []),
      h("p.count", {},
        store.project?.draft.edits ? "With your unsaved edits. " : "",
        "A number counts the creatures at its point. ",
        data?.leftOut ? `Left out, for lack of a value: ${counted(data.leftOut, "creature")}.` : "")),
    data?.chosen && h("aside.pane.at-point", { "aria-label": "Creatures at the point" },
      h("h2", {}, `${data.y.label} ${state.chosen?.yText}, ${data.x.label} ${state.chosen?.xText}`),
      h("ul", {}, data.chosen.items.map((row) =>
        h("li", {}, h("div", {}, h("a", { href: linkTo(row.creature) }, row.creature.name), h("small", {}, row.title)), badge(row)))),
      pager(data.chosen, state)),
  ];
}

/** @param {Plot} plot */
function plot({ x, y, points }) {
  const longest = Math.min(14, Math.max(0, ...(y.names ?? []).map((name) => name.length)));
  const [left, right] = [Math.max(MARGIN.left, 36 + longest * LETTER_WIDTH), state.width - MARGIN.right];
  const [top, bottom] = [MARGIN.top, state.height - MARGIN.bottom];
  const across = axis(x, points.map((it) => it.x), left + MARGIN.inside, right - MARGIN.inside, 80);
  const up = axis(y, points.map((it) => it.y), bottom - MARGIN.inside, top, 40);
  const cursor = Math.min(state.cursor, points.length - 1);
  const mark = (/** @type {Point} */ point, /** @type {number} */ index) => {
    const who = point.count > 1 ? counted(point.count, "creature") : point.first.name;
    const words = `${who}: ${y.label} ${point.yText}, ${x.label} ${point.xText}`;
    const r = point.count > 1 ? 7 + 2 * String(point.count).length : 6;
    const onclick = (/** @type {Event} */ event) => {
      if (point.count > 1) event.preventDefault();
      change(state, { cursor: index, chosen: point.count > 1 ? point : null, page: 0 });
    };
    const attributes = { href: linkTo(point.first), onclick, "aria-label": words, tabindex: index === cursor ? 0 : -1 };
    const [cx, isLegal] = [across.at(point.x), point.legal === point.count];
    const isLeft = cx > (left + right) / 2;
    return h(isLegal ? "a.point.legal" : "a.point.illegal", { ...attributes, transform: `translate(${cx} ${up.at(point.y)})` },
      isLegal ? h("circle", { r }) : h("rect", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 2, transform: "rotate(45)" }),
      point.count > 1 && h("text.many", {}, String(point.count)),
      h("text.who", { x: isLeft ? -r - 8 : r + 8, "text-anchor": isLeft ? "end" : "start" }, `${who} (${point.xText}, ${point.yText})`));
  };
  return h("svg", { width: state.width, height: state.height, role: "group", "aria-label": `${y.label} by ${x.label}` },
    h("g", {}, across.ticks.map(({ at, name }) =>
      [h("line.rule", { x1: at, x2: at, y1: top, y2: bottom }), h("text", { x: at, y: bottom + 14, "text-anchor": "middle" }, name)])),
    h("g", {}, up.ticks.map(({ at, name }) =>
      [h("line.rule", { x1: left, x2: right, y1: at, y2: at }), h("text", { x: left - 8, y: at, "text-anchor": "end" }, name)])),
    h("text.axis", { x: (left + right) / 2, y: state.height - 12 }, x.label),
    h("text.axis", { transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }, y.label),
    h("g", { onkeydown }, points.map(mark)));
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 * @param {number} gap The room that one tick needs.
 */
function axis({ names }, values, from, to, gap) {
  const room = Math.max(1, Math.abs(to - from) / gap);
  const { ticks, at } = scale(values, from, to, room);
  const name = (/** @type {number} */ tick) => (names ? (names[tick] ?? "").replace(/^(.{13})..+/u, "$1…") : tick);
  return { at, ticks: ticks.map((tick) => ({ at: at(tick), name: name(tick) })) };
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
