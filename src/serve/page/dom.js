// Describes the page as tags, and brings the document into line with them. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();
/** The fields that hold typing which has not been entered yet. @type {WeakSet<EventTarget>} */
export const unentered = new WeakSet();
document.addEventListener("input", (event) => event.target && unentered.add(event.target), true);
document.addEventListener("change", (event) => event.target && unentered.delete(event.target), true);

/**
 * An attribute `onNAME` is a handler, `key` tells apart tags that must not share an element,
 * and `mounted` is called with a new element.
 * @param {string} selector A name, and any classes after dots.
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 * @returns {Tag}
 */
export function h(selector, attributes = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const all = [...classes, attributes.class].filter(Boolean).join(" ");
  return { name, attributes: { ...attributes, class: all || null }, children: flatten(children) };
}

/**
 * A child that is left out keeps its place, so that those after it keep their elements and the focus.
 * @param {Child} child
 * @returns {(Tag | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return [typeof child === "number" ? child.toLocaleString("en") : child || ""];
}

/**
 * @param {Element} parent
 * @param {(Tag | string)[]} children
 */
export function patch(parent, children) {
  const nodes = [...parent.childNodes];
  nodes.slice(children.length).forEach((node) => node.remove());
  children.forEach((child, index) => {
    const node = fits(nodes[index], child) ? nodes[index] : create(parent, child);
    const isNew = node !== nodes[index];
    if (isNew && nodes[index]) nodes[index].replaceWith(node);
    else if (isNew) parent.append(node);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child, isNew);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

/**
 * @param {Node | undefined} node
 * @param {Tag | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = node && drawn.get(node);
  return old?.name === child.name && old.attributes.key === child.attributes.key;
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const isDrawing = child.name === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, child.name) : document.createElement(child.name);
}

/**
 * @param {HTMLElement} element
 * @param {Tag} tag
 * @param {boolean} isNew
 */
function update(element, tag, isNew) {
  const old = drawn.get(element)?.attributes ?? {};
  drawn.set(element, tag);
  // A list's value can be set only once its options are there.
  patch(element, tag.children);
  for (const name of Object.keys({ ...old, ...tag.attributes })) {
    const value = tag.attributes[name];
    if (name.startsWith("on") || name === "checked") Reflect.set(element, name, value ?? null);
    else if (name === "value" && tag.name !== "option") {
      if (!unentered.has(element) && Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (name === "key" || name === "mounted" || value === old[name]) continue;
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  if (isNew && typeof tag.attributes.mounted === "function") tag.attributes.mounted(element);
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
