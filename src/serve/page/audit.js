// What the rules allow. An audit takes seconds, so it runs only when it is asked for.

import { get, post, problemsOf } from "./api.js";
import { open } from "./dialogs.js";
import { h } from "./dom.js";
import { go } from "./route.js";
import { change, queue, report, store } from "./store.js";
import { button, problemList, prose } from "./widgets.js";

/** The name in the first line of a declaration, as the audit writes it. */
const DECLARED_NAME = /(?<=^creature ")(?:[^"\\]|\\.)*/gm;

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
  const setting = (/** @type {Setting} */ { name, extremes }) =>
    extremes.length > 0 && h("section.setting", {}, h("h3", {}, `Highest for ${name}`),
      h("ul", {}, extremes.map((it) => h("li", {}, button(".plain.fact", figured(it.words), () => show(game, it, `${it.words}, for ${name}.`))))));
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
      h("li.warning", {}, prose(it.words), button(".plain.why", "Show the build", () => show(game, it, it.words))))),
    found?.settings.map(setting));
}

/**
 * Sets a stat's name apart from the figure that ends it, so that the figures line up.
 * @param {string} words
 */
function figured(words) {
  const [, label = words, figure] = words.match(/^(.*) (\S*\d\S*)$/) ?? [];
  return [h("span.label", {}, label), " ", h("span.value", {}, figure)];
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
 * @param {string} claim
 */
function show(game, exhibit, claim) {
  const content = () => [h("p", {}, prose(claim)), h("pre.code", {}, exhibit.text)];
  open(exhibit.name, content, "Open as a what-if", () => report(queue(() => append(game, exhibit))));
}

/**
 * Adds an exhibit's creatures to the game's first script, and opens the first of them.
 * @param {Game} game
 * @param {Exhibit} exhibit
 */
async function append(game, { name, text }) {
  const names = [...text.match(DECLARED_NAME) ?? []];
  const endings = await Promise.all(names.map((it) => freeEnding(game, it)));
  const numbered = text.replace(DECLARED_NAME, (it) => it + endings[names.indexOf(it)]);
  const creature = { file: game.scripts[0], name: name + endings[0] };
  await post("edit", { edit: "append", game: game.id, creature, text: numbered });
  go({ view: "creature", ...creature });
}

/**
 * Many builds share a name, such as "Highest Health", so one that is taken gets a number.
 * @param {Game} game
 * @param {string} name
 */
async function freeEnding({ id }, name) {
  for (let number = 1; ; number += 1) {
    const ending = number > 1 ? ` ${number}` : "";
    // A search puts an exact name first.
    const [nearest] = (await get("creatures", { game: id, search: name + ending })).items;
    if (nearest?.creature.name.toLowerCase() !== (name + ending).toLowerCase()) return ending;
  }
}
