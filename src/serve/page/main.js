// The frame around the views: the tabs, and what is broken.

import { balance } from "./balance.js";
import { bestiary } from "./bestiary.js";
import { fieldOf, focus, h, render } from "./dom.js";
import { effectInBrief } from "./effect.js";
import { footer, save } from "./footer.js";
import { creatureForm } from "./form.js";
import { review } from "./review.js";
import { chosenGame, go, link, route } from "./route.js";
import { rules } from "./rules.js";
import { downloads, welcome } from "./transfer.js";
import { act, change, follow, store } from "./store.js";
import { forgetTaken } from "./typing.js";
import { button, emptyState, problemList } from "./widgets.js";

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
addEventListener("hashchange", () => change(store, { refusal: [] }));
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "s") event.preventDefault();
  if (store.dialog) return;
  if (key === "s") save();
  // In a box for text, these keys are the browser's.
  if ((key === "z" || key === "y") && !fieldOf(event).matches("input, textarea")) {
    event.preventDefault();
    act(key === "z" && !event.shiftKey ? "undo" : "redo", {});
  }
});
follow();

function draw() {
  isDue = false;
  const hadFocus = document.activeElement;
  render(frame(), app);
  app.setAttribute("aria-busy", String(store.waiting > 0));
  // An element loses the focus when it moves.
  if (hadFocus instanceof HTMLElement && hadFocus !== document.body && document.activeElement === document.body) {
    if (hadFocus.isConnected) hadFocus.focus();
    else focus(app.querySelector("main"));
  }
  if (store.waiting === 0) forgetTaken();
}

function frame() {
  const { project } = store;
  const view = VIEWS.find(({ id }) => id === route().view) ?? VIEWS[0];
  const game = project && chosenGame(project);
  const isStale = store.lost.length > 0 || Boolean(project?.breakage.length);
  document.title = [view.label, game?.title, "Statwright"].filter(Boolean).join(" · ");
  const tab = (/** @type {typeof view} */ { id, label }) =>
    h("a", { href: link({ view: id, cell: null }), "aria-current": id === view.id && "page" }, label);
  const nothing = project?.starters
    ? welcome(project.starters)
    : project && emptyState("There is nothing to show yet", "The page fills in as soon as a game can be read.");
  return [
    h("header.top", {},
      h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Statwright"),
      h("nav", { "aria-label": "Views" }, VIEWS.map(tab)),
      game && gamePicker(project, game)),
    h("div.banners", { role: "status" },
      banner("stale", "Stale", "The page cannot reach the project.", store.lost),
      project && banner("stale", "Stale", heldInWords(project.held), project.breakage,
        project.held.length > 0 && button("", "Show the files as they are", () => act("show-broken", {}))),
      !project?.starters && banner("", "Project", "These problems belong to no one creature.", project?.problems)),
    h(`main.${view.id}`, { key: view.id, tabindex: -1, class: isStale && "stale" }, game ? view.draw(game) : nothing),
    project && footer(project.draft, game && view.draw === rules && effectInBrief(game)),
    store.dialog?.(),
  ];
}

/** @param {HeldFile[]} held */
function heldInWords(held) {
  const events = held.map(({ file, removed }) => `${file} ${removed ? "was deleted" : "has changed"}`);
  return events.length === 0
    ? "This is the last view that could be read."
    : `${events.join(", ")}, which breaks the project. The page goes on with ${events.length > 1 ? "their" : "its"} last good text.`;
}

/**
 * @param {Project} project
 * @param {Game} game
 */
function gamePicker({ games }, game) {
  const onchange = (/** @type {Event} */ event) =>
    go({ game: fieldOf(event).value, file: null, name: null, table: null, x: null, y: null, stat: null, roll: null });
  const isAmbiguous = (/** @type {Game} */ it) => games.some((other) => other !== it && other.title === it.title);
  const option = (/** @type {Game} */ it) => h("option", { value: it.id }, isAmbiguous(it) ? `${it.title} (${it.id})` : it.title);
  return h("div.game", {},
    games.length > 1 ? h("select", { "aria-label": "Game", value: game.id, onchange }, games.map(option)) : h("strong", {}, game.title),
    h("span", { title: game.origin }, game.origin),
    downloads(game));
}

/**
 * @param {string} kind
 * @param {string} flag
 * @param {string} words
 * @param {Problem[]} problems
 * @param {Child} remedy
 */
function banner(kind, flag, words, problems = [], remedy = null) {
  return problems.length > 0 &&
    h("details.banner", { class: kind, open: problems.some((problem) => problem.severity === "error") },
      h("summary", {}, h("strong", {}, flag), words), problemList(problems), remedy);
}
