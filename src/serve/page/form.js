// A creature's inputs and parts as a form, beside its stat block.

import { post } from "./api.js";
import { roster } from "./bestiary.js";
import { builderButtons } from "./building.js";
import { creatureMenu, newCreature } from "./creature-actions.js";
import { h, submitted } from "./dom.js";
import { inputs, limitsLeft } from "./fields.js";
import { harmedList } from "./footer.js";
import { changeAt, identified } from "./part-ids.js";
import { remarks, waive, waivers } from "./remarks.js";
import { amend, chosenCreature } from "./route.js";
import { statBlock } from "./stat-block.js";
import { ask, queue, report, store } from "./store.js";
import { linesBox } from "./typing.js";
import { badge, button, emptyState, prose } from "./widgets.js";

/** @param {Game} game */
export function creatureForm(game) {
  const creature = chosenCreature();
  if (!creature) {
    const { chosen, isFresh } = roster(game);
    if (chosen && isFresh) amend({ ...chosen });
    const heading = game.creatures > 0 ? "No creature matches the search" : "There are no creatures yet";
    return isFresh && !chosen && emptyState(heading, button("", "New creature", () => newCreature(game)));
  }
  const spot = { creature, id: JSON.stringify(creature), names: [] };
  const { data } = ask("form", creature, spot.id);
  const sheet = ask("creature", creature).data;
  const others = store.project?.draft.harmed.filter((it) => JSON.stringify(it.creature) !== spot.id) ?? [];
  return [
    h("section.pane.wide.form", { "aria-label": "Form" },
      h("header", {}, h("h2", {}, creature.name), data && h("div.buttons", {}, data.form && builderButtons(creature, data.form), creatureMenu(game, creature)),
        // In a narrow window the stat block is far below.
        sheet && h("p.gist", {}, badge(sheet), " ", prose(sheet.problems.find((it) => it.severity !== "waived")?.message ?? ""))),
      data && h("div", { key: spot.id },
        data.form && [holder(data.form, spot, data.exclusions), remarks(data.form, spot), waivers(data.waivers, spot)],
        script(data.script, spot, !data.form || sheet?.verdict === "unreadable"))),
    h("div.pane.wide", {},
      others.length > 0 && h("section.others", { "aria-label": "Other creatures" }, h("h3", {}, "The what-if also breaks"), harmedList(others)),
      statBlock(game, creature, null, (problem) => problem.waivable && button(".plain.why", "Waive", () => waive(spot, problem.code)))),
  ];
}

/**
 * The whole declaration, for whatever the form has no field for.
 * @param {string} value
 * @param {Spot} spot
 * @param {boolean} isNeeded
 */
function script(value, { creature, id }, isNeeded) {
  /** @type {Enter} */
  const enter = (text, seen) => queue(() => post("edit", { edit: "rewrite", creatures: [{ creature, text }], seen }));
  return h("details.group", { open: isNeeded }, h("summary", {}, h("h3", {}, "Script"), h("span.doc", {}, "The creature as it is written.")),
    linesBox({ field: `${id} script`, label: `Script of ${creature.name}`, value, enter }, { class: "code" }));
}

/**
 * @param {Form} form
 * @param {Spot} spot
 * @param {Exclusion[]} exclusions
 * @returns {Child}
 */
function holder(form, spot, exclusions = []) {
  return [
    form.limits.length > 0 && h("p.limits", {}, limitsLeft(form.limits)),
    inputs(form.inputs, spot),
    form.kinds.map((it) => kind(it, spot, exclusions.filter(({ kind }) => kind === it.name))),
  ];
}

/**
 * @param {PartKind} kind
 * @param {Spot} spot
 * @param {Exclusion[]} exclusions
 */
function kind(kind, spot, exclusions) {
  const { name, label, doc, once, control, parts } = kind;
  const onsubmit = submitted((fields) => report(changeAt(spot, { do: "add_part", kind: name, name: fields.name ?? "", phrase: null })));
  const named = { name: "name", "aria-label": `New ${name}` };
  const asked = control?.choices
    ? h("select", named, control.choices.map((choice) => h("option", { value: choice }, choice)))
    : (control || !once) && h("input", { ...named, placeholder: "Name", autocomplete: "off" });
  const excluded = (/** @type {Exclusion} */ it) => {
    const what = it.name ?? `any inherited ${name}`;
    return h("p.excluded", { key: what }, `Without ${what} `,
      button(".plain.why", "Restore", () => report(changeAt(spot, { do: "restore", ...it })), { "aria-label": `Restore ${what}` }));
  };
  return h("section.kind", { key: name, class: parts.length + exclusions.length === 0 && "bare" },
    h("header", {}, h("h3", {}, label), h("span.doc", {}, prose(doc))),
    h("div.parts", {}, identified(spot.id, kind).map(({ id, part }) => card(part, { ...spot, id, names: [...spot.names, part.name] }))),
    exclusions.map(excluded),
    !(once && parts.length > 0) && h("form.adder", { onsubmit }, asked, h("button", {}, `Add ${name}`)));
}

/**
 * @param {Part} part
 * @param {Spot} spot
 */
function card({ name, ancestor, replaces, blamed, form }, spot) {
  const action = (/** @type {string} */ label, /** @type {string} */ whole, /** @type {Change} */ change) =>
    button(".plain.why", label, () => report(changeAt(spot, change)), { "aria-label": whole });
  return h("div.part", { key: spot.id, role: "group", "aria-label": name, class: blamed && "blamed" },
    h("header", {},
      h("h4", {}, name),
      ancestor && h("span.tag.inherited", {}, `from ${ancestor}`),
      h("div.buttons", {},
        replaces && action("Back to inherited", `Take ${name} back to inherited`, { do: "revert" }),
        action("Remove", `Remove ${name}`, { do: "remove" }))),
    holder(form, spot),
    !ancestor && remarks(form, spot));
}
