// The print kit: which parts, on which paper.

import { html } from "../dom.js";
import { button } from "../forms.js";
import { saveFile } from "../requests.js";
import { t } from "../words.js";
import { checkbox, select } from "./controls.js";

const PAPERS = { a4: "A4", letter: "US Letter" };
const leftOut = new Set();
let paper = /-(US|CA|MX)$/i.test(navigator.language) ? "letter" : "a4";

export function printPanel(editor) {
  const parts = {
    cover: t("Cover page"),
    rules: t("Rules"),
    initiative: t("Initiative sheet"),
    cards: t("Character cards"),
    markers: t("Markers to cut out"),
    map: t("Players’ map"),
    "gm-map": t("Game master’s map"),
    "npc-cards": t("NPC cards"),
    "npc-markers": t("NPC markers"),
    treasures: t("Treasure table"),
  };
  const setPaper = (chosen) => {
    paper = chosen;
  };
  const print = () => {
    const wanted = Object.keys(parts).filter((part) => !leftOut.has(part));
    editor.submit("print", { paper, parts: wanted }, async (answer) => saveFile(await answer));
  };
  return [
    html("p", { class: "hint" }, t("A PDF for a real table. It shows the game master’s secrets too.")),
    html(
      "div",
      { class: "pair" },
      Object.entries(parts).map(([part, label]) =>
        checkbox(label, !leftOut.has(part), (on) => (on ? leftOut.delete(part) : leftOut.add(part))),
      ),
    ),
    html("div", { class: "choices-row" }, [
      select(PAPERS, paper, setPaper, { "aria-label": t("Paper size") }),
      button(t("Make the PDF"), print, { class: "primary", disabled: Boolean(editor.check.refusal) }),
    ]),
  ];
}
