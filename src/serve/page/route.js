// Where in the workbench the reader is. It is kept in the address, so Back and bookmarks work.

import { encode } from "./api.js";
import { store } from "./store.js";

/** @returns {Record<string, string | undefined>} */
export function route() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Query} changes */
export function link(changes) {
  return `#${encode({ ...route(), ...changes })}`;
}

/** @param {Query} changes */
export function go(changes) {
  history.pushState(null, "", link(changes));
  store.draw();
}

/**
 * The same, for a step that Back should not have to undo.
 * @param {Query} changes
 */
export function amend(changes) {
  history.replaceState(null, "", link(changes));
  store.draw();
}

/**
 * @param {Address} creature
 * @param {string} view
 */
export function linkTo(creature, view = "bestiary") {
  return link({ view, ...creature });
}

/** @returns {Address | undefined} */
export function chosenCreature() {
  const { file, name } = route();
  return file === undefined || name === undefined ? undefined : { file, name };
}

/**
 * @param {Project} project
 * @returns {Game | undefined}
 */
export function chosenGame({ games }) {
  const { game: id, file = "" } = route();
  return (
    games.find((game) => game.id === id) ??
    games.find((game) => game.scripts.includes(file)) ??
    games.find((game) => game.creatures > 0) ??
    games[0]
  );
}
