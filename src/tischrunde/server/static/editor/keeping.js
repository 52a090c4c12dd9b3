// The ways out of the editor: to a table, to the preparation page, into the library and into a file.

import { html } from "../dom.js";
import { button, select } from "../prepare/controls.js";
import { tell } from "../message.js";
import { base, t } from "../words.js";
import { post, report } from "./work.js";

const PREPARED_KEY = "tischrunde-draft/from/editor";

let seat = null;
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
  const seats = Object.fromEntries([
    ...teams.map((id) => [id, t("{team} against bots", { team: choices.teams[id] })]),
    ["", t("With friends")],
  ]);
  if (!Object.hasOwn(seats, seat)) [seat] = teams;
  const setSeat = (team) => {
    seat = team;
  };
  const play = async () =>
    location.assign((await post("prepare/play", { ...(await work.send("draft")), team: seat })).address);
  const disabled = work.isChecked && Boolean(findings.verdict?.refusal);
  const hasPieces = sketch.npcs.length + sketch.treasures.length > 0;
  return [
    html("div", { class: "choices-row" }, [
      select(seats, seat, setSeat, { "aria-label": t("Who plays") }),
      button(t("Play"), once(play), { class: "primary", disabled }),
    ]),
    button(
      t("Go on to teams and options"),
      once(() => prepare(work)),
    ),
    html("div", { class: "row keep" }, [
      button(
        t("Save map"),
        once(() => saveMap(work)),
      ),
      button(
        t("Download"),
        once(() => download(work)),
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

async function prepare(work) {
  const { draft } = await work.send("draft");
  try {
    localStorage.setItem(PREPARED_KEY, JSON.stringify(draft));
  } catch {
    return tell({
      text: t("This browser cannot pass the map on. Save it, and pick it on the preparation page."),
      problem: true,
    });
  }
  location.assign(`${base}/prepare?source=editor`);
}

/** `attempt` gives the sentence to tell, and is told whether it may replace a file of the same name. */
async function save(attempt, replace = false) {
  try {
    tell({ text: await attempt(replace) });
  } catch (error) {
    if (error.status !== 409) throw error;
    const offer = { label: t("Replace it"), accept: () => save(attempt, true).catch(report) };
    tell({ text: error.message, problem: true, offer });
  }
}

const saveMap = (work) =>
  save(async (replace) => t("Saved as {file}. It is now among your maps.", await work.send("save", { replace })));

const saveScenario = (work) =>
  save(async (replace) => {
    const answer = await post("prepare/save", { ...(await work.send("draft")), replace });
    return t("Saved as {file}. It is now on the start page.", answer);
  });

async function download(work) {
  const { file, content } = await work.send("download");
  const href = URL.createObjectURL(new Blob([content], { type: "application/toml" }));
  html("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
