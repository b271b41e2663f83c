// The bestiary: the list of creatures, beside the stat block of one.

import { newCreature } from "./creature-actions.js";
import { fieldOf, focus, h } from "./dom.js";
import { amend, chosenCreature, linkTo, route } from "./route.js";
import { statBlock } from "./stat-block.js";
import { ask } from "./store.js";
import { downloadStatBlock } from "./transfer.js";
import { badge, button, counted, emptyState, measureOrFirst, measurePicker, pager, repeater } from "./widgets.js";

const state = { page: 0 };

/**
 * The list as the address asks for it, and the creature that is shown: the chosen one, or else its first.
 * @param {Game} game
 */
export function roster(game) {
  const { search, troubled, sort, descending } = route();
  const column = measureOrFirst(game, route().column);
  const order = { sort: /** @type {Sort | undefined} */ (sort), descending: Boolean(descending) };
  const query = { game: game.id, search, troubled: Boolean(troubled), column: column?.id, page: state.page, ...order };
  const { data: list, isFresh } = ask("creatures", query, game.id);
  return { list, isFresh, column, chosen: chosenCreature() ?? list?.items[0]?.creature };
}

/** @param {Game} game */
export function bestiary(game) {
  const { list, column, chosen } = roster(game);
  const oninput = (/** @type {Event} */ event) => arrange({ search: fieldOf(event).value || null, file: null, name: null, game: game.id });
  const onchange = (/** @type {Event} */ event) => arrange({ troubled: fieldOf(event).checked || null });
  return [
    h("section.pane.roster", { "aria-label": "Creatures" },
      h("div.tools", {},
        h("input", { type: "search", placeholder: "Search", "aria-label": "Search", value: route().search ?? "", oninput }),
        button("", "New creature", () => newCreature(game))),
      h("div.tools", {},
        h("label.check", {}, h("input", { type: "checkbox", checked: Boolean(route().troubled), onchange }), "With problems"),
        measurePicker("Column", game.measures, column?.id, (id) => amend({ column: id }))),
      h("div.scroll", {}, h("table.creatures", { onkeydown },
        h("thead", {}, h("tr", {}, heading("name", "Name"), heading("column", column?.label), heading("verdict", "Legal"))),
        h("tbody", {}, list && rows(list.items, chosen))),
      list?.total === 0 && h("p.none", {}, game.creatures ? "No creature matches." : "There are no creatures yet.")),
      list && pager(list, state),
      list && h("p.count", {},
        list.total < game.creatures && [list.total, " of "], counted(game.creatures, "creature"), ", ", list.legal, " legal")),
    h("div.pane.wide", {}, chosen
      ? statBlock(game, chosen, h("div.buttons", {},
        button("", "Download", () => downloadStatBlock(chosen), { "aria-label": "Download this stat block" }),
        h("a.button", { href: linkTo(chosen, "creature") }, "Edit")))
      : list && emptyState("No stat block", "A creature's stat block appears here.")),
  ];
}

/** @param {Query} changes */
function arrange(changes) {
  state.page = 0;
  document.querySelector(".roster .scroll")?.scrollTo({ top: 0 });
  amend(changes);
}

/**
 * A click sorts up, a second down, and a third goes back to the order of the scripts.
 * @param {Sort} sort
 * @param {string | undefined} label
 */
function heading(sort, label) {
  const direction = route().sort === sort && (route().descending ? "descending" : "ascending");
  const next = { sort: direction === "descending" ? null : sort, descending: direction === "ascending" || null };
  return h("th", { "aria-sort": direction }, label && repeater(".plain", label, () => arrange(next)));
}

/**
 * The list is one stop for Tab, and the arrow keys move within it.
 * @param {ListRow[]} items
 * @param {Address | undefined} chosen
 */
function rows(items, chosen) {
  const at = items.findIndex(({ creature }) => creature.file === chosen?.file && creature.name === chosen.name);
  return items.map((row, index) =>
    h("tr", { key: JSON.stringify(row.creature), class: index === at && "chosen" },
      h("td", {},
        h("a", { href: linkTo(row.creature), tabindex: index === Math.max(at, 0) ? 0 : -1, "aria-current": index === at && "true" }, row.creature.name),
        h("small", {}, row.title)),
      h("td", {}, row.value ?? "—"),
      h("td", {}, badge(row))));
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const row = fieldOf(event).closest("tbody tr");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key]?.querySelector("a");
  if (!next) return;
  event.preventDefault();
  focus(next);
  amend(Object.fromEntries(new URLSearchParams(next.hash.slice(1))));
}
