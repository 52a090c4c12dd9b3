// Beside the map: what an import has guessed, the check, and the map's name and match.

import { html } from "../dom.js";
import { button, labelled, removeButton } from "../forms.js";
import { input, select } from "../prepare/controls.js";
import { checkPanel } from "../prepare/verdict.js";
import { language, t } from "../words.js";
import { sizeOf } from "./areas.js";
import { askForSize } from "./dialogs.js";
import { lightLevels } from "./toolbox.js";

/** `show` gets a finding with `squares` and `lines`. */
export function findingsPanel({ findings }, choices, show) {
  const { flaws, verdict, teams, placed } = findings;
  const flawLine = (flaw) =>
    html(
      "li",
      { class: "refusal" },
      flaw.text,
      " ",
      isPlaced(flaw) && button(t("Show where"), () => show(flaw), { class: "link-like" }),
    );
  if (!verdict)
    return flaws.length > 0
      ? html("ul", { class: "findings" }, flaws.map(flawLine))
      : html("p", { class: "hint" }, t("Checking …"));
  const lacks = placed && Object.values(placed).some((parts) => parts.length > 0);
  return [
    checkPanel({ check: verdict, draft: { teams, npcs: verdict.npcs }, choices }),
    lacks && html("p", { class: "hint" }, t("What is drawn faintly is placed for you, unless you place it yourself.")),
  ];
}

const isPlaced = ({ squares, lines }) => squares.length + lines.length > 0;

/** The gist of the check, on the map itself, since a phone shows the panel only further down. */
export function statusLine({ findings: { flaws, verdict, teams } }) {
  const problem = flaws[0]?.text ?? verdict?.refusal;
  if (problem) return html("span", { class: "trouble" }, problem);
  return verdict?.walks.lengths.map((length, index) =>
    html("span", { class: "badge", "data-side": teams[index].id }, length),
  );
}

export function reviewPanel(work, highlight, review) {
  const { warnings, guesses } = work.sketch.notes;
  const guessed = guesses.filter(isPlaced);
  const others = warnings.filter((warning) => guessed.every(({ text }) => text !== warning));
  const close = () => work.change({ notes: null });
  const guessLine = (guess) =>
    button(guess.text, () => review(guess === highlight ? null : guess), {
      class: "guess-line",
      "aria-pressed": String(guess === highlight),
    });
  return [
    html(
      "div",
      { class: "row spaced" },
      html("h2", {}, t("Notes on the import")),
      removeButton(t("Notes on the import"), close),
    ),
    guessed.length > 0 &&
      html("p", { class: "hint" }, t("Tap a guess to see it on the map, and tap there to change it.")),
    guessed.map(guessLine),
    html(
      "ul",
      { class: "findings" },
      others.map((warning) => html("li", { class: "warning" }, warning)),
    ),
  ];
}

export function basicsPanel(work, choices) {
  const { sketch } = work;
  const rename = (text) =>
    work.change({ name: text.trim() ? { en: text.trim(), de: text.trim() } : { ...sketch.name } });
  const counts = Object.fromEntries(choices.teamCounts.map((count) => [count, String(count)]));
  return [
    labelled(t("Name"), input(sketch.name[language], rename, { maxlength: choices.maxName })),
    html("div", { class: "pair" }, [
      labelled(
        t("Variant"),
        select(choices.variants, sketch.variant, (variant) => work.change({ variant })),
      ),
      labelled(
        t("Teams"),
        select(counts, String(sketch.teams), (teams) => work.change({ teams: Number(teams) })),
      ),
      labelled(
        t("tool::Light"),
        select(lightLevels(), sketch.light, (light) => work.change({ light })),
      ),
      html("div", { class: "field" }, [
        html("span", {}, t("map::Size")),
        button(sizeOf(sketch).join(" × "), () => askForSize(work, choices), { title: t("Change the size") }),
      ]),
    ]),
    sketch.recipe && html("p", { class: "hint" }, t("Generated with the seed {seed}.", sketch.recipe)),
    sketch.picture && button(t("Remove the picture"), () => work.change({ picture: null }), { class: "link-like" }),
  ];
}
