// Puts the preparation page together.

import { $ } from "../dom.js";
import { dismiss, tell } from "../message.js";
import { t } from "../words.js";
import { Editor } from "./editor.js";
import { finishPanel } from "./finish.js";
import { Lab } from "./lab.js";
import { LabPanel } from "./lab-panel.js";
import { Placing } from "./placing.js";
import { printPanel } from "./print.js";
import { considerate, refill } from "./redrawing.js";
import { basicsPanel, settingsPanel } from "./settings.js";
import { npcsPanel, treasuresPanel, treasureTablePanel } from "./stock.js";
import { teamsPanel } from "./teams.js";
import { checkPanel } from "./verdict.js";

const PANELS = {
  basics: basicsPanel,
  teams: teamsPanel,
  npcs: npcsPanel,
  treasures: treasuresPanel,
  "treasure-table": treasureTablePanel,
  options: (editor) => settingsPanel(editor, "options"),
  terrain: (editor) => settingsPanel(editor, "terrain"),
  print: printPanel,
  check: checkPanel,
  finish: finishPanel,
};

const page = $(".prepare");
const editor = new Editor(JSON.parse(page.dataset.setup));
const placing = new Placing(editor, $("#placing"));
const lab = new Lab(editor);
const labPanel = new LabPanel(lab, editor);

const show = considerate(page, (typing) => {
  for (const [id, panel] of Object.entries(PANELS)) refill($(`#${id}`), panel(editor), typing);
  placing.show();
  labPanel.show();
  page.setAttribute("aria-busy", "false");
});

editor.addEventListener("busy", () => {
  page.setAttribute("aria-busy", "true");
  dismiss();
});
editor.addEventListener("settled", show);
lab.addEventListener("news", () => labPanel.show());

$("#upload").addEventListener("click", () => $("#file").click());
$("#file").addEventListener("change", ({ target }) => {
  if (target.files.length > 0) editor.upload(target.files[0]);
  target.value = "";
});
$("#reset").addEventListener("click", () =>
  tell({ text: t("Discard all changes to this draft?"), offer: { label: t("Discard"), accept: () => editor.reset() } }),
);

editor.open().then(() => lab.resume());
