// The ways to play or keep the scenario.

import { html } from "../dom.js";
import { button } from "../forms.js";
import { tell } from "../message.js";
import { saveFile } from "../requests.js";
import { t } from "../words.js";
import { chosenSeat, seatChoice } from "./controls.js";

export function finishPanel(editor) {
  const { draft, choices, check } = editor;
  const disabled = Boolean(check.refusal);
  const teams = draft.teams.map(({ id }) => id);
  const play = () =>
    editor.submit("play", { team: chosenSeat() }, async (answer) => location.assign((await answer).address));
  const download = () => editor.submit("download", {}, async (answer) => saveFile(await answer));
  return [
    html("div", { class: "choices-row" }, [
      seatChoice(teams, choices.teams),
      button(t("Play"), play, { class: "primary", disabled }),
    ]),
    html("div", { class: "row keep" }, [
      button(t("Save scenario"), () => save(editor, false), { disabled }),
      button(t("Download"), download),
    ]),
  ];
}

function save(editor, replace) {
  editor.submit("save", { replace }, (answer) => tellSaved(answer.then(savedScenario), () => save(editor, true)));
}

export const savedScenario = (answer) => t("Saved as {file}. It is now on the start page.", answer);

/** `saving` promises the sentence to tell. If the name is taken, `replace` is offered. */
export async function tellSaved(saving, replace) {
  try {
    tell({ text: await saving });
  } catch (error) {
    if (error.status !== 409) throw error;
    tell({ text: error.message, problem: true, offer: { label: t("Replace it"), accept: replace } });
  }
}
