// Asks for real dice, one face after the other.

import { html } from "../dom.js";
import { button, dialog } from "../forms.js";
import { t } from "../words.js";
import { specialDie, symbolsOf } from "./pieces.js";

/** With an `entity`, they are its two special dice. Null if the person backs out. */
export async function askForDice(title, { count, sides, entity }, notes) {
  const faces = [];
  const face = (die, number) => (entity ? specialDie(entity, die, number, "mini") : number);
  const shown = html("p", { class: "typed", "aria-live": "polite" });
  const which = entity && html("p", { class: "centred", "aria-live": "polite" });
  const pad = html("div", { class: "pad" });
  const draw = () => {
    const slots = Array.from({ length: count }, (_, die) =>
      html("span", { "aria-current": die === faces.length && "step" }, die in faces ? face(die, faces[die]) : "?"),
    );
    shown.replaceChildren(
      ...slots,
      button("⌫", () => faces.pop() && draw(), { "aria-label": t("Take the last die back") }),
    );
    if (which) {
      const [, symbol] = symbolsOf(entity)[faces.length];
      which.textContent = t("Now the die with this symbol in place of its 6: {symbol}.", { symbol });
    }
    for (const [index, key] of [...pad.children].entries()) key.replaceChildren(face(faces.length, index + 1));
  };
  pad.append(...Array.from({ length: sides }, (_, index) => html("button", { value: index + 1 })));
  draw();
  const submit = (key) => {
    if (faces.push(Number(key.value)) < count) return draw() ?? false;
  };
  const body = [notes.map((note) => html("p", { class: "muted" }, note)), shown, which, pad];
  return (await dialog({ title, body, submit })) ? faces : null;
}
