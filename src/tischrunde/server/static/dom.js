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
  element.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const portrait = ({ kind, side }) =>
  svg("svg", { class: "portrait", "data-side": side, "aria-hidden": "true" }, svg("use", { href: `#${kind}` }));

export const emit = (element, type, detail) => element.dispatchEvent(new CustomEvent(type, { detail }));
