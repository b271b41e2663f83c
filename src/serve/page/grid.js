// A table as a grid that is edited like a spreadsheet.

import { editRules } from "./dialogs.js";
import { fieldOf, focus, h } from "./dom.js";
import { ask, store } from "./store.js";
import { pager, problemList, valueBox } from "./widgets.js";

const state = { table: "", page: 0 };
/** Tab goes along one row of a grid, and then leaves it. This is that row, by the grid's title. @type {Map<string, string>} */
const currentRows = new Map();

/**
 * @param {Game} game
 * @param {string} table
 */
export function grid(game, table) {
  if (state.table !== table) Object.assign(state, { table, page: 0 });
  const { data, problems } = ask("table", { game: game.id, ...state }, table);
  if (!data) return problemList(problems ?? []);
  return [
    h("h2", {}, data.label),
    h("p.doc", {}, data.doc),
    sheet(game, data, data.label),
    pager(data.rows, state),
    h("p.legend", {},
      h("span.default", {}, "column default"),
      !game.builtIn && h("span.inherited", {}, "inherited"),
      h("span.edited", {}, "not saved")),
    h("div.inner", {}, innerSheets(game, data, "")),
  ];
}

/**
 * @param {Game} game
 * @param {Grid} outer
 * @param {string} above
 * @returns {Child}
 */
function innerSheets(game, outer, above) {
  return outer.rows.items.map((row) => row.grids.filter((inner) => inner.rows.total > 0).map((inner) => {
    const title = `${above}${row.name}: ${inner.label}`;
    return [h("section", {}, h("h3", {}, title), sheet(game, inner, title)), innerSheets(game, inner, `${title} `)];
  }));
}

/**
 * @param {Game} game
 * @param {Grid} grid
 * @param {string} title
 */
function sheet(game, { columns, rows }, title) {
  const hasKeys = columns.some((column) => column.keys);
  const heading = (/** @type {Column} */ { label, doc, keys }) =>
    h("th", { scope: "col", title: doc || null, colspan: keys?.length, rowspan: hasKeys && !keys && 2 }, label);
  // Every box of a column is as wide as its longest value, so that none is cut short.
  const sizes = columns.map((_, at) => Math.max(2, ...rows.items.flatMap((row) => row.cells[at].map((it) => it.text.length))));
  const current = rows.items.find((row) => row.path === currentRows.get(title)) ?? rows.items[0];
  const line = (/** @type {GridRow} */ row) => {
    const onfocus = () => {
      currentRows.set(title, row.path);
      store.draw();
    };
    return h("tr", {},
      h("th", { scope: "row" }, row.name),
      row.cells.map((cells, at) => cells.map((it) =>
        cell(game, it, columns[at].control, { size: sizes[at], tabindex: row === current ? 0 : -1, onfocus }))));
  };
  const add = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const edit = { edit: "row", like: rows.items.at(-1)?.path, name: new FormData(form).get("name") };
    if (await editRules(game, edit)) form.reset();
  };
  return [
    h("div.scroll", {}, h("table.cells", { "aria-label": title, onkeydown },
      h("thead", {},
        h("tr", {}, h("td", { rowspan: hasKeys && 2 }), columns.map(heading)),
        hasKeys && h("tr.keys", {}, columns.map((column) => column.keys?.map((key) => h("th", { scope: "col" }, key))))),
      h("tbody", {}, rows.items.map(line)))),
    rows.total > 0 && h("form.adder", { onsubmit: add },
      h("input", { name: "name", required: true, placeholder: "New row", autocomplete: "off", "aria-label": `New row of ${title}` }),
      h("button", {}, "Add row")),
  ];
}

/**
 * @param {Game} game
 * @param {Cell} cell
 * @param {Control} control
 * @param {{size: number, tabindex: number, onfocus: () => void}} box
 */
function cell(game, { path, text, was, origin, place }, { numeric, choices }, box) {
  const enter = (/** @type {string} */ value) => editRules(game, { edit: "cell", path, value }, { field: path, value });
  const isPicked = choices?.includes(text) || (choices && text === "");
  const attributes = { ...box, "aria-label": path, title: `${was === null ? "" : `was ${was || "blank"} · `}${place}`, size: !isPicked && box.size };
  return h(`td.${origin}`, { class: [was !== null && "edited", numeric && "numeric"].filter(Boolean).join(" ") },
    h("div", {}, was && h("del", {}, was), valueBox(path, choices && origin !== "default" ? ["", ...choices] : choices, text, enter, attributes)));
}

/**
 * Up, down and Enter move between rows. Left and right move on from the ends of a text.
 * @param {KeyboardEvent} event
 */
function onkeydown(event) {
  const box = fieldOf(event);
  const [here, row] = [box.closest("td"), box.closest("tr")];
  if (!here || !row || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const inRow = (/** @type {Element | null} */ other) => other?.children[here.cellIndex];
  const next = {
    ArrowUp: inRow(row.previousElementSibling) ?? here,
    ArrowDown: inRow(row.nextElementSibling) ?? here,
    Enter: box.tagName === "INPUT" && inRow(row.nextElementSibling),
    ArrowLeft: !box.selectionStart && (here.previousElementSibling ?? here),
    ArrowRight: (box.selectionEnd ?? Infinity) >= box.value.length && (here.nextElementSibling ?? here),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  focus(next.querySelector("input, select"));
}
