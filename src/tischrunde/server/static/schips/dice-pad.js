import { html } from "../dom.js";
import { button, dialog } from "../forms.js";
import { t } from "../words.js";

/** Asks for real dice, one face after the other. `face(die, number)` draws a key. Null if the person backs out. */
export async function askForDice({ title, count, sides, notes = [], face = (_, number) => number }) {
  const faces = [];
  const shown = html("p", { class: "typed", "aria-live": "polite" });
  const pad = html("div", { class: "pad" });
  const draw = () => {
    const slots = Array.from({ length: count }, (_, die) =>
      html("span", { "aria-current": die === faces.length && "step" }, die in faces ? face(die, faces[die]) : "?"),
    );
    shown.replaceChildren(
      ...slots,
      button("⌫", () => faces.pop() && draw(), { "aria-label": t("Take the last die back") }),
    );
    for (const [index, key] of [...pad.children].entries()) key.replaceChildren(face(faces.length, index + 1));
  };
  pad.append(...Array.from({ length: sides }, (_, index) => html("button", { value: index + 1 })));
  draw();
  const submit = (key) => {
    if (faces.push(Number(key.value)) < count) return draw() ?? false;
  };
  const body = [notes.map((note) => html("p", { class: "muted" }, note)), shown, pad];
  return (await dialog({ title, body, submit })) ? faces : null;
}
