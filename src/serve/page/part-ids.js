// Follows each part from one form to the next. An edit can change a part's name and its place, and an
// edit that is still waiting, like the focus, must stay with the part.

import { Refusal, get, post, problemsOf } from "./api.js";
import { queue } from "./store.js";

/** The parts as they were last seen, by the id of their holder and their kind. @type {Map<string, {id: string, part: Part}[]>} */
const seen = new Map();
/** @type {WeakMap<Part, string>} */
const ids = new WeakMap();
let count = 0;

/**
 * Each part of a kind, with its id.
 * @param {string} holder
 * @param {PartKind} kind
 */
export function identified(holder, { name, parts }) {
  if (parts.some((part) => !ids.has(part))) {
    const earlier = seen.get(`${holder} ${name}`) ?? [];
    const free = new Set(earlier);
    /** From the surest to the least sure. @type {((old: Part, part: Part, isInPlace: boolean) => boolean)[]} */
    const likenesses = [
      (old, part, isInPlace) => isInPlace && old.text === part.text,
      (old, part) => old.text === part.text,
      (old, part) => old.name === part.name,
      () => true,
    ];
    for (const isAlike of likenesses) {
      parts.forEach((part, at) => {
        const match = !ids.has(part) && earlier.find((old, was) => free.has(old) && isAlike(old.part, part, was === at));
        if (!match) return;
        ids.set(part, match.id);
        free.delete(match);
      });
    }
    parts.filter((part) => !ids.has(part)).forEach((part) => ids.set(part, `part ${(count += 1)}`));
    seen.set(`${holder} ${name}`, parts.map((part) => ({ id: ids.get(part) ?? "", part })));
  }
  return parts.map((part) => ({ id: ids.get(part) ?? "", part }));
}

/**
 * Changes the creature or one of its parts, wherever that is once the edits before this one are made.
 * @param {Spot} spot
 * @param {Change} change
 */
export function changeAt({ creature, id, names }, change) {
  return queue(async () => {
    const form = names.length > 0 && (await get("form", creature)).form;
    const part = form ? pathTo(id, JSON.stringify(creature), form) : [];
    if (!part || form === null) throw new Refusal(problemsOf(`${names.at(-1)} is no longer there`));
    return post("edit", { edit: "creature", creature, part, change });
  });
}

/**
 * @param {string} wanted
 * @param {string} holder
 * @param {Form} form
 * @returns {PartStep[] | null}
 */
function pathTo(wanted, holder, { kinds }) {
  for (const kind of kinds) {
    for (const { id, part } of identified(holder, kind)) {
      const rest = id === wanted ? [] : pathTo(wanted, id, part.form);
      if (rest) return [{ kind: kind.name, name: part.name, nth: part.nth }, ...rest];
    }
  }
  return null;
}
