// The rules in short, for those who know 5e but not this game.

import { html } from "../dom.js";
import { dialog } from "../forms.js";
import { base, t } from "../words.js";

export function openPrimer(sections) {
  const paragraph = ({ name, text }) => html("p", {}, name && html("strong", {}, `${name}. `), text);
  dialog({
    title: t("The game in short"),
    kind: "primer",
    body: [
      html("p", {}, t("You fight as in 5e, as a team against other teams. This is what is new:")),
      sections.map(({ title, entries }) => [html("h3", {}, title), entries.map(paragraph)]),
      html("a", { href: `${base}/rules`, target: "_blank" }, t("All the rules")),
    ],
  });
}
