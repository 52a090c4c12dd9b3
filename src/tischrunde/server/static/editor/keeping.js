// The ways out of the editor: to a table, to the preparation page, into the library and into a file.

import { html } from "../dom.js";
import { button } from "../forms.js";
import { report, tell } from "../message.js";
import { chosenSeat, seatChoice } from "../prepare/controls.js";
import { savedScenario, tellSaved } from "../prepare/finish.js";
import { saveFile } from "../requests.js";
import { remember } from "../storage.js";
import { base, t } from "../words.js";
import { post } from "./work.js";

let isWaiting = false;

/** A second press while the server works would open a second table. */
const once = (job) => async () => {
  if (isWaiting) return;
  isWaiting = true;
  await job().catch(report);
  isWaiting = false;
};

export function keepPanel(work, choices) {
  const { sketch, findings } = work;
  const own = sketch.scenario?.teams.map(({ id }) => id) ?? [];
  const teams = [...new Set([...own, ...Object.keys(choices.teams)])].slice(0, sketch.teams);
  const play = async () =>
    location.assign((await post("prepare/play", { ...(await work.send("draft")), team: chosenSeat() })).address);
  const disabled = work.isChecked && Boolean(findings.verdict?.refusal);
  const hasPieces = sketch.npcs.length + sketch.treasures.length > 0;
  return [
    html("div", { class: "choices-row" }, [
      seatChoice(teams, choices.teams),
      button(t("Play"), once(play), { disabled }),
    ]),
    html("div", { class: "row keep" }, [
      button(
        t("Save map"),
        once(() => saveMap(work)),
      ),
      button(
        t("Download"),
        once(async () => saveFile(await work.send("download"))),
      ),
    ]),
    hasPieces && [
      html("p", { class: "hint" }, t("A map file holds no NPCs or treasures. A scenario does.")),
      button(
        t("Save scenario"),
        once(() => saveScenario(work)),
        { disabled },
      ),
    ],
  ];
}

export const goOnward = (work) => once(() => prepare(work));

async function prepare(work) {
  const { draft } = await work.send("draft");
  if (remember("draft/from/editor", draft)) return location.assign(`${base}/prepare?source=editor`);
  tell({
    text: t("This browser cannot pass the map on. Save it, and pick it on the preparation page."),
    problem: true,
  });
}

function saveMap(work, replace = false) {
  const saving = work
    .send("save", { replace })
    .then((answer) => t("Saved as {file}. It is now among your maps.", answer));
  return tellSaved(saving, () => saveMap(work, true).catch(report));
}

async function saveScenario(work, replace = false) {
  const saving = post("prepare/save", { ...(await work.send("draft")), replace }).then(savedScenario);
  return tellSaved(saving, () => saveScenario(work, true).catch(report));
}
