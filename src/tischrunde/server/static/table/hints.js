// Short hints for a first match. Each is shown where it applies, until it is dismissed on this device.

import { html } from "../dom.js";
import { button } from "../forms.js";
import { recall, remember } from "../storage.js";
import { t } from "../words.js";

const KEY = "hints";
const HINTS = {
  move: t("Tap a lit square to move, or an enemy to attack. Nothing happens until you confirm."),
  primer: t("New to this game? Tap the goal above the board for its rules in short."),
  door: t("A closed door stops you. Move next to it, then tap it to open it."),
  refused: t("A dashed action is not possible now. Tap it to learn why."),
  fog: t("Your team cannot see the shaded squares. The ◎ button points a square out to your team."),
  "end-turn": t("Move and act in any order, then end your turn."),
  policy: t("The other teams wait while you decide. A standing answer keeps them from noticing."),
};

const dismissed = () => recall(KEY) ?? [];

export const forgetHints = () => remember(KEY, null);

/** The first of these that has not been dismissed. */
export function hint(...keys) {
  const key = keys.find((each) => !dismissed().includes(each));
  if (!key) return null;
  const dismiss = () => {
    remember(KEY, [...dismissed(), key]);
    element.replaceWith(hint(...keys.filter((each) => each !== key)) ?? "");
  };
  const element = html("p", { class: "tip" }, html("span", {}, HINTS[key]), button(t("Got it"), dismiss));
  return element;
}
