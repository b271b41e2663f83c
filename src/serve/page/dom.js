// Describes the page as tags, for Preact to draw. Text is only ever set as text.

import * as preact from "./vendor/preact.js";

export const { render } = preact;

/** @type {WeakSet<Element>} */
const known = new WeakSet();

/**
 * The attribute `mounted` is called once, with the new element.
 * @param {string} selector A name, and any classes after dots.
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(selector, { mounted, ...attributes } = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const given = Object.entries(attributes).filter(([key, value]) => value !== false || !key.startsWith("aria-"));
  const ref = typeof mounted !== "function" ? null : (/** @type {Element | null} */ element) => {
    if (element && !known.has(element)) {
      known.add(element);
      mounted(element);
    }
  };
  const all = [...classes, attributes.class].flat().filter(Boolean).join(" ");
  return preact.h(name, { ...Object.fromEntries(given), class: all || null, ref }, ...children.map(worded));
}

/**
 * @param {Child} child
 * @returns {Child}
 */
function worded(child) {
  if (Array.isArray(child)) return child.map(worded);
  return typeof child === "number" ? child.toLocaleString("en") : child;
}

/**
 * The field that an event is about.
 * @param {Event} event
 */
export function fieldOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/**
 * @param {Element | null | undefined} element
 */
export function focus(element) {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  if (element instanceof HTMLInputElement) element.select();
}

/**
 * A handler for a form, which gets its fields by name. If it says that it is done, they are emptied.
 * @param {(fields: Record<string, string>) => unknown} submit
 */
export function submitted(submit) {
  return async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    if (await submit(Object.fromEntries(fields))) form.reset();
  };
}
