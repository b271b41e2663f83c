// A table as a grid that is edited like a spreadsheet.

import { post, problemsOf } from "./api.js";
import { askName, editRules, editable, open } from "./dialogs.js";
import { fieldOf, focus, h, submitted } from "./dom.js";
import { route } from "./route.js";
import { act, ask, change, queue, report, store } from "./store.js";
import { valueBox } from "./typing.js";
import { button, counted, pager, problemList, prose } from "./widgets.js";

/** @type {{subject: string, page?: number}} */
const state = { subject: "" };
/** Tab goes along one row of a grid, and then leaves it. This is that row, by the grid's path. @type {Map<string, string>} */
const currentRows = new Map();

/**
 * @param {Game} game
 * @param {string} table
 */
export function grid(game, table) {
  const { cell } = route();
  const subject = `${table} ${cell}`;
  if (state.subject !== subject) Object.assign(state, { subject, page: undefined });
  const { data, problems } = ask("table", { game: game.id, table, cell, page: state.page }, subject);
  if (!data) return problemList(problems ?? []);
  return [
    h("h2", {}, data.label),
    h("p.doc", {}, prose(data.doc)),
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
 * @returns {Tag[]}
 */
function innerSheets(game, outer, above) {
  return outer.rows.items.flatMap((row) => row.grids.flatMap((inner) => {
    const title = `${above}${row.name}: ${inner.label}`;
    return [h("section", { key: inner.path }, h("h3", {}, title), sheet(game, inner, title)), ...innerSheets(game, inner, `${title} `)];
  }));
}

/**
 * @param {Game} game
 * @param {Grid} grid
 * @param {string} title
 */
function sheet(game, { path, columns, rows }, title) {
  const hasKeys = columns.some((column) => column.keys);
  const heading = (/** @type {Column} */ { label, doc, keys }) =>
    h("th", { scope: "col", title: doc || null, colspan: keys?.length, rowspan: hasKeys && !keys && 2 }, label);
  // Every box of a column is as wide as its longest value, so that none is cut short.
  const sizes = columns.map((_, at) => Math.max(2, ...rows.items.flatMap((row) => row.cells[at].map((it) => it.text.length))));
  const current = rows.items.find((row) => row.path === currentRows.get(path)) ?? rows.items[0];
  const line = (/** @type {GridRow} */ row) => {
    const tabindex = row === current ? 0 : -1;
    const onfocusin = () => {
      currentRows.set(path, row.path);
      store.draw();
    };
    return h("tr", { key: row.path, onfocusin },
      h("th", { scope: "row" }, row.name),
      row.cells.flatMap((cells, at) => cells.map((it) => cell(game, it, columns[at].control, { size: sizes[at], tabindex }))),
      h("td.row-tools", {},
        // House rules cannot rename what they inherit, so none are offered.
        !game.builtIn && button(".plain", "✎", () => renameRow(game, row), { tabindex, title: "Rename this row", "aria-label": `Rename ${row.path}` }),
        button(".plain", "✕", () => removeRow(game, row), { tabindex, title: "Remove this row", "aria-label": `Remove ${row.path}` })));
  };
  const onsubmit = submitted(({ name }) => report(editRules(game, (game) => ({ edit: "row", game, table: path, name }))));
  const onpaste = (/** @type {ClipboardEvent} */ event) => paste(event, game, rows.items);
  return [
    rows.total > 0 && h("div.scroll", {}, h("table.cells", { "aria-label": title, onkeydown, onpaste },
      h("thead", {},
        h("tr", {}, h("td", { rowspan: hasKeys && 2 }), columns.map(heading), h("th.row-tools", { rowspan: hasKeys && 2, "aria-label": "Row" })),
        hasKeys && h("tr.keys", {}, columns.map((column) => column.keys?.map((key) => h("th", { scope: "col" }, key))))),
      h("tbody", {}, rows.items.map(line)))),
    h("form.adder", { onsubmit },
      h("input", { name: "name", required: true, placeholder: "New row", autocomplete: "off", "aria-label": `New row of ${title}` }),
      h("button", {}, "Add row")),
  ];
}

/**
 * @param {Game} game
 * @param {Cell} cell
 * @param {Control} control
 * @param {{size: number, tabindex: number}} look
 */
function cell(game, { path, text, was, origin, place }, { numeric, choices }, look) {
  const enter = (/** @type {string} */ value) => editRules(game, (game) => ({ edit: "cell", game, path, value }));
  const title = `${was === null ? "" : `was ${was || "blank"} · `}${place}`;
  const box = { field: `${game.id} ${path}`, label: path, value: text, enter };
  return h(`td.${origin}`, { key: path, class: [was !== null && "edited", numeric && "numeric"] },
    h("div", {}, was && h("del", {}, was),
      valueBox(box, choices && origin !== "default" ? ["", ...choices] : choices, { ...look, title, mounted: route().cell === path && focus })));
}

/**
 * @param {Game} game
 * @param {GridRow} row
 */
async function removeRow(game, { name, path }) {
  const id = await editable(game);
  const content = () => h("p", {}, "Its cells go, with any comment beside them. A creature that names it becomes unreadable.");
  if (id) open(`Remove ${name}?`, content, "Remove", () => act("edit", { edit: "remove_row", game: id, path }));
}

/**
 * @param {Game} game
 * @param {GridRow} row
 */
function renameRow(game, { name, path }) {
  askName(`Rename ${name}, wherever it is named`, "Rename", name, (name) => act("edit", { edit: "rename_row", game: game.id, path, name }));
}

/**
 * A block from a spreadsheet fills the cells from the focused one on, as one edit.
 * @param {ClipboardEvent} event
 * @param {Game} game
 * @param {GridRow[]} rows
 */
async function paste(event, game, rows) {
  const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/(\r\n|\r|\n)$/, "");
  const [here, line] = [document.activeElement?.closest("td"), document.activeElement?.closest("tr")];
  if (!here || !line || !/[\t\r\n]/.test(text)) return;
  event.preventDefault();
  const block = tabSeparated(text);
  const targets = block.map((_, down) => rows[line.sectionRowIndex + down]?.cells.flat().slice(here.cellIndex - 1) ?? []);
  if (block.some((values, down) => values.length > targets[down].length)) {
    const size = `${counted(block.length, "row")} of ${counted(block[0].length, "cell")}`;
    return change(store, { refusal: problemsOf(`The block has ${size}, which do not fit from here. Nothing was pasted.`) });
  }
  /** @type {[string, string][]} */
  const cells = block.flatMap((values, down) => values.map((value, along) => /** @type {[string, string]} */ ([targets[down][along].path, value])));
  const id = await editable(game);
  if (id) report(queue(() => post("paste", { game: id, cells })), `Pasted ${counted(cells.length, "cell")}.`);
}

/**
 * A spreadsheet puts quotes around a cell that holds a tab or a line end.
 * @param {string} text
 */
function tabSeparated(text) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/g)) {
    rows.at(-1)?.push(plain ?? quoted.replaceAll('""', '"'));
    if (!end) break;
    if (end !== "\t") rows.push([]);
  }
  return rows;
}

/**
 * Up, down and Enter move between rows. Left and right move on from the ends of a text.
 * @param {KeyboardEvent} event
 */
function onkeydown(event) {
  const box = fieldOf(event);
  const [here, row] = [box.closest("td"), box.closest("tr")];
  if (!here || !row || !box.matches("input, select") || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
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
