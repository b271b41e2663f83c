// Files that go out of the workbench or come into it, and the start of a project.

import { download, upload } from "./api.js";
import { choiceField } from "./dialogs.js";
import { fieldOf, h, submitted } from "./dom.js";
import { act, queue, report, store } from "./store.js";
import { button, menu } from "./widgets.js";

/** @param {Game} game */
export function downloads({ id, name }) {
  const item = (/** @type {string} */ label, /** @type {Download} */ what, /** @type {string} */ file) =>
    button("", label, () => report(queue(() => download(what, file))));
  return menu("Files",
    item("Download the bestiary, as a page", { what: "bestiary", game: id }, `${name}.html`),
    item("Download the creatures, as a workbook", { what: "creatures" }, "creatures.xlsx"),
    item("Download the tables, as a workbook", { what: "tables", game: id }, `${name}-tables.xlsx`),
    importer(() => name));
}

/** @param {Address} creature */
export function downloadStatBlock(creature) {
  return report(queue(() => download({ what: "stat_block", ...creature }, `${creature.name}.html`)));
}

/**
 * What an empty folder offers.
 * @param {string[]} games
 */
export function welcome(games) {
  /** @type {[string, string][]} */
  const options = games.map((game) => [game, game]);
  const onsubmit = submitted(({ game }) => act("start", { game: game || null }, "The project's files are written."));
  const chosen = () => /** @type {HTMLSelectElement} */ (document.querySelector("[name=sheet-game]")).value;
  return h("section.pane.wide.welcome", {},
    h("h2", {}, "This folder has no project yet"),
    h("form", { onsubmit }, h("h3", {}, "Start a project"),
      h("p.doc", {}, "This writes rules that you can edit, and a first script."),
      choiceField("Rules", "game", [...options, ["", "A new game of my own"]]), h("button.primary", {}, "Start")),
    h("form", {}, h("h3", {}, "Import a sheet"),
      h("p.doc", {}, "A workbook or a CSV file, with one creature a row. Nothing is written until you save."),
      choiceField("Its game", "sheet-game", options), importer(chosen)));
}

/** @param {() => string} game The name that follows `use`. */
function importer(game) {
  const onchange = (/** @type {Event} */ event) => {
    const [file, name] = [fieldOf(event).files?.[0], game()];
    if (file) report(queue(async () => (store.notice = [`Imported ${file.name}.`, ...(await upload(name, file))].join(" "))));
    fieldOf(event).value = "";
  };
  return h("label.button.upload", {}, "Import creatures from a sheet", h("input", { type: "file", accept: ".xlsx,.ods,.csv,.tsv,.txt", onchange }));
}
