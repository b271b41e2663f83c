// What the rules allow. An audit takes seconds, so it runs only when it is asked for.

import { get, problemsOf } from "./api.js";
import { edited } from "./creature-actions.js";
import { open } from "./dialogs.js";
import { h } from "./dom.js";
import { change, store } from "./store.js";
import { button, problemList } from "./widgets.js";

const state = {
  game: "",
  /** The project's version when the audit began. */
  version: 0,
  isRunning: false,
  /** @type {Audit | null} */
  found: null,
  /** @type {Problem[]} */
  problems: [],
};

/** @param {Game} game */
export function audit(game) {
  const { found, problems } = state.game === game.id ? state : { found: null, problems: [] };
  const lead = (/** @type {Exhibit} */ it) => button(".plain.fact", it.words, () => show(game, it));
  const setting = (/** @type {Setting} */ { name, extremes }) =>
    extremes.length > 0 && h("section.setting", {}, h("h3", {}, `Highest for ${name}`), h("div", {}, extremes.map(lead)));
  const words = () => {
    if (state.isRunning) return "Searching…";
    if (!found) return "Finds each stat's highest legal value, endless refunds, and rows that are no use.";
    return `${found.summary}.${state.version === store.project?.version ? "" : " The project has changed since."}`;
  };
  return h("section.pane.wide", { "aria-label": "Audit" },
    h("div.tools", {},
      button(".primary", "Run the audit", () => state.isRunning || run(game), { "aria-disabled": String(state.isRunning) }),
      h("p.doc", { role: "status" }, words())),
    problemList(problems),
    found && h("ul.problems.findings", {}, found.findings.map((it) =>
      h("li.warning", {}, it.words, button(".plain.why", "Show the build", () => show(game, it))))),
    found?.settings.map(setting));
}

/** @param {Game} game */
async function run({ id }) {
  change(state, { game: id, version: store.project?.version, isRunning: true, found: null, problems: [] });
  const outcome = await get("audit", { game: id }).then((found) => ({ found }), (error) => ({ problems: problemsOf(error) }));
  change(state, { isRunning: false, ...outcome });
}

/**
 * @param {Game} game
 * @param {Exhibit} exhibit
 */
function show(game, { words, name, text }) {
  const creature = { file: game.scripts[0], name };
  open(words, () => h("pre.code", {}, text), "Open as a what-if", () => edited({ edit: "append", game: game.id, creature, text }, creature));
}
