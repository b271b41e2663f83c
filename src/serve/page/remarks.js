// Notes, pinned figures and waivers.

import { open, textField } from "./dialogs.js";
import { h, submitted } from "./dom.js";
import { changeAt } from "./part-ids.js";
import { report } from "./store.js";
import { linesBox, valueBox } from "./typing.js";
import { button } from "./widgets.js";

/**
 * @param {Form} form
 * @param {Spot} spot
 */
export function remarks({ notes, stats }, spot) {
  const labelled = (/** @type {string} */ words) => [...spot.names, words].join(" ");
  const expect = (/** @type {string} */ stat, /** @type {string} */ value) => changeAt(spot, { do: "expect", stat, value });
  const [pinned, others] = [stats.filter((it) => it.expected !== null), stats.filter((it) => it.expected === null && it.value)];
  const pin = (/** @type {Pinned} */ { key, label, value, expected }) => {
    const box = { field: `${spot.id} expect ${key}`, label: labelled(`Expect ${label}`), value: expected ?? "", enter: expect.bind(null, key) };
    return h("div.field", { key },
      h("span.label", {}, label, button(".plain.reset", "↺", () => report(expect(key, "")), { "aria-label": `Unpin ${labelled(label)}`, title: "Unpin" })),
      valueBox(box, null), h("span.marks", {}, h("span.tag", {}, `is ${value || "nothing"}`)));
  };
  const onsubmit = submitted(({ stat }) => report(expect(stat, stats.find((it) => it.key === stat)?.value ?? "")));
  const mounted = (/** @type {HTMLDetailsElement} */ element) => (element.open = Boolean(notes) || pinned.length > 0);
  const enter = (/** @type {string} */ text) => changeAt(spot, { do: "notes", text });
  return h("details.group.remarks", { mounted },
    h("summary", {}, h("h3", {}, "Notes and pins"), h("span.doc", {}, "A pinned figure must hold, or the creature is illegal.")),
    linesBox({ field: `${spot.id} notes`, label: labelled("Notes"), value: notes, enter }, { placeholder: "Notes" }),
    h("div.fields", {}, pinned.map(pin)),
    others.length > 0 && h("form.adder", { onsubmit },
      h("select", { name: "stat", "aria-label": labelled("Stat to pin") }, others.map(({ key, label, value }) => h("option", { value: key }, `${label} ${value}`))),
      h("button", { "aria-label": labelled("Pin") }, "Pin")));
}

/**
 * @param {Waiver[]} all
 * @param {Spot} spot
 */
export function waivers(all, spot) {
  const waiver = (/** @type {Waiver} */ { code, reason, inherited }) => {
    const enter = (/** @type {string} */ reason) => changeAt(spot, { do: "waive", code, reason });
    return h("div.field.whole", { key: code, class: inherited && "inherited" },
      h("span.label", {}, code, !inherited && button(".plain.why", "Remove", () => report(enter("")), { "aria-label": `Remove the waiver of ${code}` })),
      valueBox({ field: `${spot.id} waive ${code}`, label: `Reason to waive ${code}`, value: reason, enter }, null));
  };
  return all.length > 0 && h("section.kind", {}, h("header", {}, h("h3", {}, "Waivers")), h("div.fields", {}, all.map(waiver)));
}

/**
 * @param {Spot} spot
 * @param {string} code
 */
export function waive(spot, code) {
  const content = () => [h("p", {}, "The creature may then break this rule, and its stat block says why."), textField("Reason", "reason")];
  open(`Waive ${code}`, content, "Waive", ({ reason }) => report(changeAt(spot, { do: "waive", code, reason })));
}
