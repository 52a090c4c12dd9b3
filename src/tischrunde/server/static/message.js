// The line that floats over the page with news, a problem or a question.

import { html, setChildren } from "./dom.js";
import { t } from "./words.js";
import { button } from "./prepare/controls.js";

const MESSAGE_MILLISECONDS = 5000;
let messageTimer = 0;

export function tell({ text, problem = false, offer = null }) {
  const box = document.getElementById("message");
  const close = () => box.toggleAttribute("hidden", true);
  const accept = () => {
    close();
    offer.accept();
  };
  setChildren(box, [
    html("span", {}, text),
    offer && button(offer.label, accept, { class: "primary" }),
    button("×", close, { "aria-label": t("Dismiss") }),
  ]);
  box.classList.toggle("problem", problem);
  box.hidden = false;
  clearTimeout(messageTimer);
  if (!problem && !offer) messageTimer = setTimeout(close, MESSAGE_MILLISECONDS);
}
