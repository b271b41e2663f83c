// Questions that must be answered before anything else.

import { post } from "./api.js";
import { fieldOf, h, submitted } from "./dom.js";
import { go } from "./route.js";
import { act, change, queue, store } from "./store.js";
import { button, problemList } from "./widgets.js";

/**
 * `submit` gets the fields by name, and says whether the dialog is done. The promise says so too, once it closes.
 * @param {string} title
 * @param {() => Child} content
 * @param {string} verb
 * @param {(fields: Record<string, string>) => Promise<boolean>} submit
 * @returns {Promise<boolean>}
 */
export function open(title, content, verb, submit) {
  const close = () => document.querySelector("dialog")?.close();
  let [isWorking, isDone] = [false, false];
  const onsubmit = submitted(async (fields) => {
    if (isWorking || isDone) return;
    isWorking = true;
    isDone = await submit(fields);
    isWorking = false;
    if (isDone) close();
  });
  return new Promise((resolve) => {
    const onclose = () => {
      change(store, { dialog: null, refusal: [] });
      resolve(isDone);
    };
    const mounted = (/** @type {HTMLDialogElement} */ element) => element.showModal();
    // A link leads to the page behind.
    const onclick = (/** @type {Event} */ event) => fieldOf(event).closest("a") && close();
    const dialog = () =>
      h("dialog", { key: title, "aria-label": title, mounted, onclose, onclick }, h("form", { onsubmit },
        h("h2", {}, title),
        h("div.content", {}, content()),
        h("div", { role: "alert" }, problemList(store.refusal)),
        h("div.buttons", {}, button("", "Cancel", close), h("button.primary", {}, verb))));
    change(store, { dialog, refusal: [] });
  });
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Attributes} attributes
 */
export function textField(label, name, attributes = {}) {
  return h("label", {}, h("span", {}, label), h("input", { name, autocomplete: "off", required: true, ...attributes }));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string, string][]} options Each one's value and words.
 */
export function choiceField(label, name, options) {
  return h("label", {}, h("span", {}, label),
    h("select", { name, "aria-label": label }, options.map(([value, words]) => h("option", { value }, words))));
}

/**
 * Asks for one name.
 * @param {string} title
 * @param {string} verb
 * @param {string} suggestion
 * @param {(name: string) => Promise<boolean>} submit
 */
export function askName(title, verb, suggestion, submit) {
  return open(title, () => textField("Name", "name", { defaultValue: suggestion }), verb, ({ name }) => submit(name));
}

/**
 * The key of a game whose rules can be edited. A built-in game cannot change, so house rules for it are
 * offered first. If they are declined, there is none.
 * @param {Game} game
 */
export async function editable(game) {
  if (!game.builtIn) return game.id;
  const content = () => [
    h("p", {}, `${game.title} is built in, so it stays as published. House rules hold only what you change, in a
      folder of your own under rules/. Your scripts will use them, and their snapshots follow. Nothing is written until you save.`),
    textField("Name of the house rules", "name", { defaultValue: "house-rules" }),
  ];
  /** @type {string | undefined} */
  let id;
  await open("Start house rules?", content, "Start house rules", async ({ name }) => {
    if (!(await act("edit", { edit: "overlay", game: game.id, name }))) return false;
    id = store.project?.games.find((other) => other.name === name)?.id;
    go({ game: id });
    return true;
  });
  return id;
}

/**
 * Edits a game's rules, and says why that was refused, if it was.
 * @param {Game} game
 * @param {(game: string) => EditRequest} edit
 */
export async function editRules(game, edit) {
  const id = await editable(game);
  return id ? queue(() => post("edit", edit(id))) : [];
}
