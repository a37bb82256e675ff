// Making elements, and bringing those on the page up to date. Text is only ever set as text.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, unknown>} Attributes
 */

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit"];

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes} attributes `class` is a set of switches, and `style` a set of properties. A screen reader says
 *   `spoken` in place of the children.
 * @param {(Child | Child[])[]} children
 */
function fill(element, classes, attributes, children) {
  const switches = Object.entries(attributes.class ?? {}).filter(([, isOn]) => isOn);
  element.classList.add(...classes, ...switches.map(([name]) => name));
  for (const [name, value] of Object.entries(attributes.style ?? {})) element.style.setProperty(name, String(value));
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) Object.assign(element, { [name]: value });
    else if (["class", "style", "spoken"].includes(name) || value === null || value === undefined) continue;
    else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  if (attributes.spoken) {
    for (const child of element.children) child.setAttribute("aria-hidden", "true");
    element.append(h("span.unseen", {}, String(attributes.spoken)));
  }
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  const given = children.flat().filter((child) => child || child === 0);
  return given.map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * @param {string} selector A tag with its classes, as in "p.quiet".
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

/**
 * @param {string} selector
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * A symbol of art.svg.
 * @param {string} name
 * @param {Attributes} attributes
 */
export function icon(name, attributes = { class: { icon: true } }) {
  return svg("svg", { "aria-hidden": true, ...attributes }, svg("use", { href: `/page/art.svg#${name}` }));
}

/**
 * @param {string} selector
 * @param {() => void} onclick
 * @param {(Child | Child[])[]} children
 */
export function button(selector, onclick, ...children) {
  return h(`button${selector}`, { type: "button", onclick }, ...children);
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
}

/**
 * Makes `parent` hold these children, but keeps the elements that it has, and so their focus and scrolling.
 * Elements are matched by tag and `data-key`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function morph(parent, ...children) {
  const spare = [...parent.childNodes];
  const identities = spare.map(identity);
  const wanted = nodes(children).map((fresh) => {
    const index = identities.indexOf(identity(fresh));
    if (index < 0) return fresh;
    identities[index] = "";
    return update(spare[index], fresh);
  });
  for (const [index, node] of spare.entries()) if (identities[index]) node.remove();
  for (const [index, node] of wanted.entries()) {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  }
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old === fresh) return old;
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = value; // the security policy forbids the attribute
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  morph(old, [...fresh.childNodes]);
  return old;
}

/** @param {Child[]} parts Sentences or phrases, of which some may be missing. */
export function sentences(...parts) {
  return parts
    .filter(Boolean)
    .map((part) => String(part).replace(/\.?$/, "."))
    .join(" ");
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]} Those that take up room on the page.
 */
export function visible(parent, selector) {
  return [...parent.querySelectorAll(selector)]
    .filter((it) => it instanceof HTMLElement)
    .filter((it) => it.offsetWidth);
}
