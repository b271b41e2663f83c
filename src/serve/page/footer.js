// What is not saved: the what-if, its conflicts with the disk, and the values that were refused.

import { open } from "./dialogs.js";
import { h } from "./dom.js";
import { linkTo } from "./route.js";
import { act, ask, change, queue, store } from "./store.js";
import { enterAll, forget, refused } from "./typing.js";
import { badge, button, counted, problemList, prose, repeater } from "./widgets.js";

/**
 * @param {Draft} draft
 * @param {Child} effect
 */
export function footer(draft, effect) {
  const { edits, files, canUndo, canRedo, unreadable } = draft;
  const step = (/** @type {string} */ label, /** @type {"undo" | "redo"} */ action, /** @type {boolean} */ isThere) =>
    repeater("", label, () => isThere && act(action, {}), { "aria-disabled": String(!isThere) });
  const history = [step("Undo", "undo", canUndo), step("Redo", "redo", canRedo)];
  return h("footer", {},
    h("div.alerts", { role: "alert" },
      !store.dialog && store.refusal.length > 0 &&
        alert("refusal", "Refused", problemList(store.refusal), button("", "Dismiss", () => change(store, { refusal: [] }))),
      draft.conflicts.map(conflict),
      refused().map(([field, { label, href, problems }]) =>
        alert(field, "Not entered", [h("a", { href: href || "#" }, label), problemList(problems)],
          button("", "Drop", () => forget(field), { "aria-label": `Drop ${label}` })))),
    edits > 0 && h("section.draft", { "aria-label": "What-if" },
      h("p", {}, h("strong", {}, "What-if"), `${counted(edits, "edit")}${files.length > 0 ? ` to ${files.join(", ")}` : ""}, not saved`),
      effect,
      unreadable > 0 && h("span.badge.unreadable", {}, `${counted(unreadable, "creature")} made unreadable`),
      h("div.buttons", {},
        button("", "Show changes", () => open("What Save will write", changedLines, "Save", write)),
        history,
        button("", "Discard", () => act("discard", {}, "Discarded. Undo brings the edits back.")),
        button(".primary", "Save", save, { "aria-keyshortcuts": "Control+S" }))),
    edits === 0 && (canUndo || canRedo) && h("section.draft.clean", {}, h("p", {}, "Everything is as saved."), h("div.buttons", {}, history)),
    h("div", { role: "status" }, store.notice &&
      h("p.notice", { key: store.notice, onanimationend: () => change(store, { notice: "" }) }, prose(store.notice))));
}

/** Saves what has been entered or typed. If that makes a creature unreadable, it asks first. */
export async function save() {
  await enterAll();
  await queue(async () => {});
  const draft = store.project?.draft;
  if (!draft?.edits) return change(store, { notice: `Nothing to save.${leftOut()}` });
  if (draft.unreadable === 0 || draft.conflicts.length > 0) return write();
  const content = () => harmedList(draft.harmed.filter(({ verdict }) => verdict === "unreadable"));
  open(`Save, and leave ${counted(draft.unreadable, "creature")} unreadable?`, content, "Save anyway", write);
}

/** @param {Harmed[]} harmed */
export function harmedList(harmed) {
  return h("ul.harmed", {}, harmed.map(({ creature, verdict, message }) =>
    h("li", {}, h("a", { href: linkTo(creature, "creature") }, creature.name), " ", badge({ verdict }), " ", prose(message))));
}

function write() {
  return act("save", {}, `Saved.${leftOut()}`);
}

function leftOut() {
  const labels = refused().map(([, { label }]) => label);
  return labels.length > 0 ? ` What is typed in ${labels.join(", ")} was refused, and is not saved.` : "";
}

/**
 * @param {string} key
 * @param {string} flag
 * @param {Child} content
 * @param {Child[]} buttons
 */
function alert(key, flag, content, ...buttons) {
  return h("div.refusal", { key }, h("strong", {}, flag), h("div.about", {}, content), h("div.buttons", {}, buttons));
}

/** @param {Conflict} conflict */
function conflict({ edit, subject, mine, theirs, problems }) {
  const value = (/** @type {string} */ whose, /** @type {string | null} */ text) =>
    h("p.side", {}, whose, " ", text ? h("code", {}, text) : h("em", {}, text === null ? "removed" : "blank"));
  const drop = (/** @type {string} */ label) => button("", label, () => act("settle", { keep: "theirs", edit }));
  if (theirs === null) {
    const content = [h("p", {}, "Your edit to ", h("b", {}, subject), " no longer fits."), mine !== null && value("Yours:", mine), problemList(problems)];
    return alert(`edit ${edit}`, "Conflict", content, drop("Drop this edit"));
  }
  const content = [h("p", {}, h("b", {}, subject), " has changed on disk too."), value("Yours:", mine), value("On disk:", theirs)];
  return alert(`edit ${edit}`, "Conflict", content,
    button("", "Keep mine", () => act("settle", { keep: "mine", edit, theirs })), drop("Take the disk's"));
}

function changedLines() {
  const file = (/** @type {FileChange} */ { file, removed, lines }) => [
    h("h3", {}, file, lines.length === 0 && h("span.tag", {}, removed ? "moves away" : "written")),
    lines.length > 0 && h("table.lines", {}, lines.map(({ added, number, text }) =>
      h(added ? "tr.added" : "tr.removed", {}, h("th", {}, String(number)), h("td", {}, `${added ? "+" : "−"} ${text}`)))),
  ];
  return [harmedList(store.project?.draft.harmed ?? []), ask("changes", {}, String(store.project?.version)).data?.map(file)];
}
