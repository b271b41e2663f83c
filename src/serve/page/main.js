// The frame around the views: the tabs, what is broken, and what is not saved.

import { balance } from "./balance.js";
import { bestiary } from "./bestiary.js";
import { confirmDiscard, previewSave, save } from "./dialogs.js";
import { fieldOf, focus, h, patch, unentered } from "./dom.js";
import { effectInBrief } from "./effect.js";
import { creatureForm } from "./form.js";
import { review } from "./review.js";
import { chosenGame, go, link, route } from "./route.js";
import { rules } from "./rules.js";
import { act, change, follow, store } from "./store.js";
import { button, counted, emptyState, problemList } from "./widgets.js";

const VIEWS = [
  { id: "bestiary", label: "Bestiary", draw: bestiary },
  { id: "creature", label: "Creature", draw: creatureForm },
  { id: "rules", label: "Rules", draw: rules },
  { id: "balance", label: "Balance", draw: balance },
  { id: "review", label: "Review", draw: review },
];

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let isDue = false;

// Removing a field fires its events, so a drawing never starts inside another.
store.draw = () => {
  if (!isDue) queueMicrotask(draw);
  isDue = true;
};
addEventListener("hashchange", store.draw);
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  const field = fieldOf(event);
  if (unentered.has(field)) field.dispatchEvent(new Event("change"));
  if (!store.dialog && (store.waiting || store.project?.draft.edits)) save();
});
follow();

function draw() {
  isDue = false;
  const hadFocus = document.activeElement;
  patch(app, frame().children);
  app.ariaBusy = String(store.waiting > 0);
  if (!hadFocus?.isConnected && document.activeElement === document.body) focus(app.querySelector("main"));
  if (store.waiting === 0 && store.entered.size > 0) change(store, { entered: new Map() });
}

function frame() {
  const { project } = store;
  const view = VIEWS.find(({ id }) => id === route().view) ?? VIEWS[0];
  const game = project && chosenGame(project);
  const isStale = store.lost.length > 0 || Boolean(project?.breakage.length);
  document.title = [view.label, game?.title, "Statwright"].filter(Boolean).join(" · ");
  const tab = (/** @type {typeof view} */ { id, label }) =>
    h("a", { href: link({ view: id }), "aria-current": id === view.id && "page" }, label);
  const nothing = project && emptyState("There is nothing to show yet", "The page fills in as soon as a game can be read.");
  return h("div", {},
    h("header.top", {},
      h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Statwright"),
      h("nav", { "aria-label": "Views" }, VIEWS.map(tab)),
      game && gamePicker(project, game)),
    h("div.banners", { role: "status" },
      banner("stale", "Stale", "The page cannot reach the project.", store.lost),
      banner("stale", "Stale", "A file on disk is broken. This is the last view that could be read.", project?.breakage),
      banner("", "Project", "These problems belong to no one creature.", project?.problems)),
    h(`main.${view.id}`, { key: view.id, tabindex: -1, class: isStale && "stale" }, game ? view.draw(game) : nothing),
    project && footer(project, game && view.draw === rules && effectInBrief(game)),
    store.dialog?.());
}

/**
 * @param {Project} project
 * @param {Game} game
 */
function gamePicker({ games }, game) {
  const onchange = (/** @type {Event} */ event) =>
    go({ game: fieldOf(event).value, file: null, name: null, table: null, x: null, y: null });
  const isAmbiguous = (/** @type {Game} */ it) => games.some((other) => other !== it && other.title === it.title);
  const option = (/** @type {Game} */ it) => h("option", { value: it.id }, isAmbiguous(it) ? `${it.title} (${it.id})` : it.title);
  return h("div.game", {},
    games.length > 1 ? h("select", { "aria-label": "Game", value: game.id, onchange }, games.map(option)) : h("strong", {}, game.title),
    h("span", { title: game.origin }, game.origin));
}

/**
 * @param {string} kind
 * @param {string} flag
 * @param {string} words
 * @param {Problem[]} problems
 */
function banner(kind, flag, words, problems = []) {
  return problems.length > 0 &&
    h("details.banner", { class: kind, open: problems.some((problem) => problem.severity === "error") },
      h("summary", {}, h("strong", {}, flag), words), problemList(problems));
}

/**
 * @param {Project} project
 * @param {Child} effect
 */
function footer({ draft }, effect) {
  const hasConflict = draft.conflicts.length > 0;
  const refusal = store.dialog ? null : store.refusal;
  const dismiss = () => change(store, { refusal: null });
  return h("footer", {},
    h("div", { role: "alert" }, (refusal || hasConflict) && h("div.refusal", {},
      h("strong", {}, refusal ? "Refused" : "Conflict"),
      problemList(refusal?.problems ?? draft.conflicts),
      hasConflict && button("", "Apply my edits to the new text", () => act("rebase")),
      refusal && button("", "Dismiss", dismiss))),
    draft.edits > 0 && h("section.draft", { "aria-label": "What-if" },
      h("p", {}, h("strong", {}, "What-if"), `${counted(draft.edits, "edit")} to ${draft.files.join(", ")}, not saved`),
      effect,
      h("div.buttons", {},
        button("", "Show changes", previewSave),
        button("", "Undo", () => act("undo")),
        button("", "Discard", confirmDiscard),
        button(".primary", "Save", save, { "aria-keyshortcuts": "Control+S" }))),
    h("div", { role: "status" }, store.notice &&
      h("p.notice", { onanimationend: () => change(store, { notice: "" }) }, store.notice)));
}
