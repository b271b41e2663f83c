// The bestiary: the list of creatures, beside the stat block of one.

import { newCreature } from "./dialogs.js";
import { fieldOf, focus, h } from "./dom.js";
import { chosenCreature, linkTo } from "./route.js";
import { statBlock } from "./stat-block.js";
import { ask, change, store } from "./store.js";
import { badge, button, counted, emptyState, measureOrFirst, measurePicker, pager } from "./widgets.js";

const state = { search: "", troubled: false, column: "", sort: "file", descending: false, page: 0 };

/** @param {Game} game */
export function bestiary(game) {
  const column = measureOrFirst(game, state.column);
  const list = ask("creatures", { ...state, game: game.id, column: column?.id }, game.id).data;
  const chosen = chosenCreature() ?? list?.items[0]?.creature;
  const oninput = (/** @type {Event} */ event) => change(state, { search: fieldOf(event).value, page: 0 });
  const onchange = (/** @type {Event} */ event) => change(state, { troubled: fieldOf(event).checked, page: 0 });
  return [
    h("section.pane.roster", { "aria-label": "Creatures" },
      h("div.tools", {},
        h("input", { type: "search", placeholder: "Search", "aria-label": "Search", value: state.search, oninput }),
        button("", "New creature", () => newCreature(game))),
      h("div.tools", {},
        h("label.check", {}, h("input", { type: "checkbox", checked: state.troubled, onchange }), "With problems"),
        measurePicker("Column", game.measures, column?.id, (id) => change(state, { column: id }))),
      h("div.scroll", {}, h("table.creatures", { onkeydown },
        h("thead", {}, h("tr", {}, heading("name", "Name"), heading("column", column?.label), heading("verdict", "Legal"))),
        h("tbody", {}, list && rows(list.items, chosen))),
      list?.total === 0 && h("p.none", {}, game.creatures ? "No creature matches." : "There are no creatures yet.")),
      list && pager(list, state),
      list && h("p.count", {},
        list.total < game.creatures && [list.total, " of "], counted(game.creatures, "creature"), ", ", list.legal, " legal")),
    h("div.pane.wide", {}, chosen
      ? statBlock(game, chosen, h("a.button", { href: linkTo(chosen, "creature") }, "Edit"))
      : list && emptyState("No stat block", "A creature's stat block appears here.")),
  ];
}

/**
 * A click sorts up, a second down, and a third goes back to the order of the scripts.
 * @param {string} sort
 * @param {string | undefined} label
 */
function heading(sort, label) {
  const direction = state.sort === sort && (state.descending ? "descending" : "ascending");
  const next = { sort: direction === "descending" ? "file" : sort, descending: direction === "ascending", page: 0 };
  return h("th", { "aria-sort": direction }, label && button(".plain", label, () => change(state, next)));
}

/**
 * The list is one stop for Tab, and the arrow keys move within it.
 * @param {ListRow[]} items
 * @param {Address | undefined} chosen
 */
function rows(items, chosen) {
  const at = items.findIndex(({ creature }) => creature.file === chosen?.file && creature.name === chosen.name);
  return items.map((row, index) =>
    h("tr", { class: index === at && "chosen" },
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
  history.replaceState(null, "", next.href);
  store.draw();
}
