// The line that floats over the page with news, a problem or a question.

import { $, html, setChildren } from "./dom.js";
import { button } from "./forms.js";
import { Problem } from "./requests.js";
import { t } from "./words.js";

let timer = 0;

export const dismiss = () => $("#message").toggleAttribute("hidden", true);

/** News goes away by itself, after the time that it takes to read. */
export function tell({ text, problem = false, offer = null }) {
  const box = $("#message");
  const accept = () => {
    dismiss();
    offer.accept();
  };
  setChildren(box, [
    html("span", {}, text),
    offer && button(offer.label, accept, { class: "primary" }),
    button("×", dismiss, { class: "remove", "aria-label": t("Dismiss") }),
  ]);
  box.classList.toggle("problem", problem);
  box.hidden = false;
  clearTimeout(timer);
  if (!problem && !offer) timer = setTimeout(dismiss, 3500 + 30 * text.length);
}

export function report(error) {
  if (error instanceof Problem) tell({ text: error.message, problem: true });
  else reportError(error);
}
