// Redraws by changing what is there, so that focus, scrolling, typing and a press under way are not disturbed.

import { html } from "../dom.js";

const HANDLERS = ["onclick", "onchange", "oninput", "onkeydown"];

/** Unlike a listener, a handler that is set this way is carried over by `patch`. */
export const on = (element, type, handler) => Object.assign(element, { [`on${type}`]: handler });

export const patch = (element, ...children) => patchChildren(element, html("div", {}, children));

function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const node of [...old.childNodes]) if (!keys.has(keyOf(node))) node.remove();
  for (const [index, node] of wanted.entries()) {
    const present = old.childNodes[index];
    if (present && keyOf(present) === keyOf(node)) patchNode(present, node);
    else old.insertBefore(node, present ?? null);
  }
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

/** A `data-key` keeps an element apart from siblings of its kind that come and go. */
const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""} ${node.type ?? ""}`;

function patchNode(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const { value, checked } = fresh;
  const isTyping = old === document.activeElement && old.matches("input:not([type=checkbox], [type=radio])");
  const typed = old.value;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = fresh[name];
  patchChildren(old, fresh);
  if (!old.matches("input:not([type=file]), select")) return;
  const shown = isTyping ? typed : value;
  if (old.value !== shown) old.value = shown;
  if (checked !== undefined) old.checked = checked;
}
