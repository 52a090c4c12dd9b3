// Builds elements. Strings become text nodes, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  setChildren(element, ...children);
  return element;
}

/** Nested lists are flattened, and false, null and "" are left out. */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const portrait = ({ kind, side }) =>
  svg("svg", { class: "portrait", "data-side": side, "aria-hidden": "true" }, svg("use", { href: `#${kind}` }));

export const $ = (selector) => document.querySelector(selector);

/** Hides the element while there is nothing to say. */
export const showText = (element, text) => Object.assign(element, { textContent: text ?? "", hidden: !text });

export const emit = (element, type, detail) => element.dispatchEvent(new CustomEvent(type, { detail }));

/** Like `setChildren`, but the keyboard's focus stays on the button that takes the place of its own. */
export function redraw(element, ...children) {
  const label = (control) => `${control.tagName} ${control.ariaLabel ?? control.textContent}`;
  const alike = (wanted) =>
    [...element.querySelectorAll("button, a, summary")].filter((each) => label(each) === wanted);
  const focused = element.contains(document.activeElement) && label(document.activeElement);
  const index = focused && alike(focused).indexOf(document.activeElement);
  setChildren(element, ...children);
  if (focused) alike(focused)[index]?.focus({ preventScroll: true });
}

export async function copyFrom(field) {
  field.select();
  // Browsers offer the clipboard only to localhost and HTTPS, and tables are often neither.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
}
