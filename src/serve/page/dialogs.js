// Questions that must be answered before anything else.

import { h } from "./dom.js";
import { go } from "./route.js";
import { act, ask, change, store } from "./store.js";
import { button, problemList } from "./widgets.js";

/**
 * `submit` gets the fields by name, and says whether the dialog is done.
 * @param {string} title
 * @param {() => Child} content
 * @param {string} verb
 * @param {(fields: Record<string, string>) => Promise<boolean>} submit
 */
function open(title, content, verb, submit) {
  const close = () => document.querySelector("dialog")?.close();
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const entries = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
    if (await submit(Object.fromEntries(entries.map(([name, value]) => [name, String(value).trim()])))) close();
  };
  const attributes = {
    "aria-label": title,
    mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    onclose: () => change(store, { dialog: null, refusal: null }),
  };
  const dialog = () =>
    h("dialog", attributes, h("form", { onsubmit },
      h("h2", {}, title),
      h("div.content", {}, content()),
      h("div", { role: "alert" }, problemList(store.refusal?.problems ?? [])),
      h("div.buttons", {}, button("", "Cancel", close), h("button.primary", {}, verb))));
  change(store, { dialog, refusal: null });
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, unknown>} attributes
 */
function textField(label, name, attributes) {
  return h("label", {}, h("span", {}, label), h("input", { name, autocomplete: "off", ...attributes }));
}

/**
 * Edits a game's rules. A built-in game cannot change, so house rules for it are offered first.
 * @param {Game} game
 * @param {object} edit
 * @param {{field?: string, value?: string}} about
 */
export function editRules(game, edit, about = {}) {
  if (!game.builtIn) return act("edit", { ...edit, game: game.id }, about);
  const suggest = (/** @type {HTMLInputElement} */ input) => (input.defaultValue = "house-rules");
  const content = () => [
    h("p", {}, `${game.title} is built in, so it stays as published. House rules hold only what you change, in a
      folder of your own under rules/, and your scripts will use them. Nothing is written until you save.`),
    textField("Name of the house rules", "name", { required: true, mounted: suggest }),
  ];
  open("Start house rules?", content, "Start house rules", async ({ name }) => {
    if (!(await act("edit", { edit: "overlay", game: game.id, name }))) return false;
    const overlay = store.project?.games.find((other) => other.name === name);
    go({ game: overlay?.id });
    document.querySelector("dialog")?.close();
    return act("edit", { ...edit, game: overlay?.id }, about);
  });
  return Promise.resolve(false);
}

/** @param {Game} game */
export function newCreature(game) {
  const content = () => [
    textField("Name", "name", { required: true }),
    h("label", {}, h("span", {}, "Script"),
      h("select", { name: "file" }, game.scripts.map((file) => h("option", { value: file }, file)))),
    textField("Extends", "parent", { placeholder: "A creature or archetype, or nothing" }),
  ];
  open("New creature", content, "Create", async ({ name, file, parent }) => {
    const edit = { edit: "new_creature", game: game.id, creature: { file, name }, parent: parent || null };
    const isDone = await act("edit", edit);
    if (isDone) go({ view: "creature", file, name });
    return isDone;
  });
}

export function confirmDiscard() {
  open("Discard these changes?", changedLines, "Discard", () => act("discard", {}, { notice: "Discarded." }));
}

export function previewSave() {
  open("What Save will write", changedLines, "Save", save);
}

export function save() {
  return act("save", {}, { notice: "Saved." });
}

function changedLines() {
  const file = (/** @type {FileChange} */ { file, lines }) => [
    h("h3", {}, file),
    h("table.lines", {}, lines.map(({ added, number, text }) =>
      h(added ? "tr.added" : "tr.removed", {}, h("th", {}, String(number)), h("td", {}, `${added ? "+" : "−"} ${text}`)))),
  ];
  return ask("changes", {}, String(store.project?.version)).data?.map(file);
}
