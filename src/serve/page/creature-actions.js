// What can be done to a creature as a whole.

import { askName, choiceField, open, textField } from "./dialogs.js";
import { go } from "./route.js";
import { act, ask } from "./store.js";
import { button, menu } from "./widgets.js";

/** @param {Game} game */
export function newCreature(game) {
  const content = () => {
    const parents = ask("parents", { game: game.id }, game.id).data ?? [];
    /** @type {(it: Address) => [string, string]} */
    const option = (it) => [JSON.stringify(it), game.scripts.length > 1 ? `${it.name} (${it.file})` : it.name];
    return [
      textField("Name", "name"),
      choiceField("Extends", "parent", [["", "Nothing"], ...parents.map(option)]),
      game.scripts.length > 1 && choiceField("Script, if it extends nothing", "file", game.scripts.map((file) => [file, file])),
    ];
  };
  open("New creature", content, "Create", ({ name, file = game.scripts[0], parent }) => {
    /** @type {Address | null} */
    const extended = parent ? JSON.parse(parent) : null;
    const creature = { file: extended?.file ?? file, name };
    return edited({ edit: "new_creature", game: game.id, creature, parent: extended?.name ?? null }, creature);
  });
}

/**
 * @param {Game} game
 * @param {Address} creature
 */
export function creatureMenu(game, creature) {
  const duplicate = () => askName(`Duplicate ${creature.name}`, "Duplicate", `${creature.name} 2`,
    (name) => edited({ edit: "duplicate", creature, name }, { ...creature, name }));
  const rename = () => askName(`Rename ${creature.name}`, "Rename", creature.name,
    (name) => edited({ edit: "rename", creature, name }, { ...creature, name }));
  const remove = async () => {
    const isDone = await act("edit", { edit: "delete", creature }, `Deleted ${creature.name}. Undo brings it back.`);
    if (isDone) go({ view: "bestiary", game: game.id, file: null, name: null });
  };
  return menu("More",
    button("", "New creature", () => newCreature(game)), button("", "Duplicate", duplicate), button("", "Rename", rename), button("", "Delete", remove));
}

/**
 * Makes an edit, and opens the creature that comes of it.
 * @param {EditRequest} edit
 * @param {Address} creature
 */
async function edited(edit, creature) {
  const isDone = await act("edit", edit);
  if (isDone) go({ view: "creature", ...creature });
  return isDone;
}
