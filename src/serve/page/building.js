// Has the builder work on creatures. What it finds is a what-if like any other.

import { post } from "./api.js";
import { choiceField, open, textField } from "./dialogs.js";
import { change, queue, report, store } from "./store.js";
import { button } from "./widgets.js";

/**
 * @param {Address} creature
 * @param {Form} form
 */
export function builderButtons(creature, { inputs }) {
  const tool = (/** @type {string} */ label, /** @type {string} */ title, /** @type {() => unknown} */ press) => button("", label, press, { title });
  // What a script must give, such as a level, is the likeliest thing to scale by.
  const numbers = inputs.filter((it) => it.control.numeric && it.fields[0]?.key === null).sort((a, b) => Number(b.fixed) - Number(a.fixed));
  const content = () => [
    choiceField("Input", "input", numbers.map((it) => [it.name, `${it.label}, now ${it.fields[0].value || "blank"}`])),
    textField("New value", "value", { autofocus: true }),
  ];
  const scale = () => open(`Scale ${creature.name}`, content, "Scale", ({ input, value }) => build({ how: "scale", creature, input, value }));
  return [
    tool("Finish", "Spend what is left, in the creature's own proportions", () => build({ how: "finish", creature })),
    tool("Mend", "Make it legal with the smallest change", () => build({ how: "mend", creature })),
    numbers.length > 0 && tool("Scale", "Finish it with an input at another value", scale),
    tool("Random", "Choose anew all that the builder may choose", () => build({ how: "random", creature })),
  ];
}

/** @param {BuildRequest} request */
export function build(request) {
  return report(queue(async () => {
    change(store, { notice: "Searching…" });
    const remarks = await post("build", request);
    store.notice = remarks.length > 0 ? `${remarks.join(". ")}.` : "Done. Undo takes it back.";
  }));
}
