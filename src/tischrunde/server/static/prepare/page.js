// Puts the preparation page together.

import { t } from "../words.js";
import { redraw } from "./controls.js";
import { Editor } from "./editor.js";
import { tell } from "../message.js";
import { Placing } from "./placing.js";
import { printPanel } from "./print.js";
import { basicsPanel, settingsPanel } from "./settings.js";
import { npcsPanel, treasuresPanel, treasureTablePanel } from "./stock.js";
import { teamsPanel } from "./teams.js";
import { checkPanel, finishPanel } from "./verdict.js";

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

const page = document.querySelector(".prepare");
const part = (id) => document.getElementById(id);
const editor = new Editor(JSON.parse(page.dataset.setup));
const placing = new Placing(editor, part("placing"));
let [typing, pressing, outdated] = [null, false, false];

function show() {
  // A button that is replaced between press and release would lose its click.
  outdated = pressing;
  if (pressing) return;
  for (const [id, panel] of Object.entries(PANELS)) redraw(part(id), panel(editor), typing);
  placing.show();
  page.setAttribute("aria-busy", "false");
}

function release() {
  pressing = false;
  if (outdated) setTimeout(show, 50);
}

editor.addEventListener("busy", () => {
  page.setAttribute("aria-busy", "true");
  part("message").hidden = true;
});
editor.addEventListener("settled", show);
editor.addEventListener("message", ({ detail }) => tell(detail));
page.addEventListener("input", ({ target }) => {
  typing = target;
});
page.addEventListener("change", () => {
  typing = null;
});
page.addEventListener("pointerdown", ({ target }) => {
  pressing = Boolean(target.closest("button"));
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release);

part("upload").addEventListener("click", () => part("file").click());
part("file").addEventListener("change", ({ target }) => {
  if (target.files.length > 0) editor.upload(target.files[0]);
  target.value = "";
});
part("reset").addEventListener("click", () =>
  tell({ text: t("Discard all changes to this draft?"), offer: { label: t("Discard"), accept: () => editor.reset() } }),
);

// Switching the language must not lose which scenario is being adapted.
for (const link of document.querySelectorAll(".masthead a[lang]")) {
  link.search = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), lang: link.lang });
}

editor.open();
