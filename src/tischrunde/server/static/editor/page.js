// Puts the map editor together.

import { $, setChildren } from "../dom.js";
import { button } from "../forms.js";
import { report } from "../message.js";
import { considerate, refill } from "../prepare/redrawing.js";
import { t } from "../words.js";
import { askForMap, askForNew, askForRecipe, generate } from "./dialogs.js";
import { blank } from "./edits.js";
import { askForFile } from "./importing.js";
import { goOnward, keepPanel } from "./keeping.js";
import { pointOn } from "./lines.js";
import { basicsPanel, findingsPanel, reviewPanel, statusLine } from "./panels.js";
import { Scene } from "./scene.js";
import { Surface } from "./surface.js";
import { historyBar, toolButtons, toolSettings } from "./toolbox.js";
import { settings, TOOLS } from "./tools.js";
import { post, Work } from "./work.js";

const HANDED_KEY = "tischrunde-handed-draft";
const CLOSE_UP = 28;
const TOOL_FOR_GUESS = { open: "door" };
const INDOORS = { kind: "indoors" };

const page = $(".drawing");
const choices = JSON.parse(page.dataset.choices);
settings.mostTeams = choices.teamCounts.at(-1);
const work = new Work(blank(t("My map"), [24, 18], "."));
const scene = new Scene($("#map"), choices);
const surface = new Surface($("#surface"), work, onStroke);
const view = { eye: null, sight: null, highlight: null };
const showPanels = considerate(page, drawPanels);

function show() {
  const { sketch } = work;
  if (!sketch.notes?.guesses.includes(view.highlight)) view.highlight = null;
  const withRoofs =
    settings.tool === "roof" || settings.onRoof || (settings.tool === "eraser" && settings.erase === "roofs");
  // A picture hides which squares are indoors.
  const highlight = view.highlight ?? (sketch.picture && settings.tool === "switch" ? INDOORS : null);
  surface.frame();
  scene.show(work, { ...view, highlight, withRoofs, mirror: settings.mirror });
  page.dataset.tool = settings.tool;
  page.setAttribute("aria-busy", String(!work.isChecked));
  setChildren($("#status"), statusLine(work));
  showPanels();
}

function drawPanels(typing) {
  const { sketch } = work;
  const another = () => generate({ ...sketch.recipe, seed: null }, starter(sketch)).catch(report);
  const panels = {
    tools: () => toolButtons(set),
    options: () => toolSettings(work, choices, set, spread),
    history: () => [historyBar(work, set), sketch.recipe && !sketch.isEdited && button(t("Another one"), another)],
    review: () => sketch.notes && reviewPanel(work, view.highlight, review),
    check: () => findingsPanel(work, choices, bringIntoView),
    basics: () => basicsPanel(work, choices),
    keep: () => keepPanel(work, choices),
  };
  $("#review").hidden = !sketch.notes;
  // A list that is replaced while it is open would close.
  const choosing = work.isChecked && document.activeElement.matches("select") ? document.activeElement : null;
  for (const [id, panel] of Object.entries(panels)) {
    const scrolled = [...$(`#${id}`).children].map((child) => child.scrollLeft);
    refill($(`#${id}`), panel(), typing ?? (id === "keep" || id === "basics" ? choosing : null));
    for (const [index, child] of [...$(`#${id}`).children].entries())
      if (scrolled[index]) child.scrollLeft = scrolled[index];
  }
}

function set(changes) {
  Object.assign(settings, changes);
  if (settings.tool !== "sight") Object.assign(view, { eye: null, sight: null });
  show();
}

function onStroke(marks) {
  const { apply } = TOOLS[settings.tool];
  if (apply) return work.change(apply(work.sketch, marks));
  [view.eye] = marks[0].squares;
  look();
}

async function look() {
  const [{ eye }, { sketch }] = [view, work];
  const answer = await work.send("sight", { eye }).catch(report);
  if (eye !== view.eye || sketch !== work.sketch) return;
  view.sight = answer && { eye, rows: answer.rows };
  show();
}

async function spread() {
  const { sketch } = work;
  const pieces = await work.send("spread", { seed: Math.floor(Math.random() * 2 ** 32) }).catch(report);
  if (pieces && sketch === work.sketch) work.change(pieces);
}

function bringIntoView({ squares, lines }) {
  surface.camera.zoom(Math.max(CLOSE_UP / surface.camera.scale, 1));
  surface.camera.follow(squares[0] ?? pointOn(lines[0], 0.5).map(Math.floor), { always: true });
  $("#surface").scrollIntoView({ block: "nearest" });
}

function review(guess) {
  view.highlight = guess;
  set(guess ? { tool: TOOL_FOR_GUESS[guess.kind] ?? "switch", mirror: "none" } : {});
  if (!guess) return;
  surface.camera.fit();
  $("#surface").scrollIntoView({ block: "nearest" });
}

/** A new map takes over the scenario, NPCs and treasures of `before`, which has come from the preparation page. */
const starter = (before) => async (sketch) => {
  if (!before.scenario) return work.replace(sketch);
  const { scenario, variant, teams, npcs, treasures } = before;
  const taken = { ...sketch, scenario, variant, teams: sketch.recipe?.teams ?? teams };
  const pieces =
    sketch.npcs.length > 0 && (await work.send("spread", {}, { ...taken, npcs, treasures }).catch(() => null));
  work.replace({ ...taken, ...pieces });
};

const SOURCES = {
  new: (start) => askForNew(choices, start),
  open: (start) => askForMap(start),
  import: (start) => askForFile(choices, start),
  generate: (start) => askForRecipe(work, choices, start),
};

/** The address says what to begin with, and the preparation page may have handed over its draft. */
async function begin() {
  const task = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  const draft = task && JSON.parse(sessionStorage.getItem(HANDED_KEY));
  if (draft) {
    sessionStorage.removeItem(HANDED_KEY);
    work.replace((await post("editor/open", { draft })).sketch);
  }
  if (Object.hasOwn(SOURCES, task)) await SOURCES[task](starter(draft ? work.sketch : {}));
}

function press(event) {
  const key = event.key.toLowerCase();
  if (event.target.closest("dialog, select, input:not([type=checkbox])") || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    return key === "y" || event.shiftKey ? work.redo() : work.undo();
  }
  const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);
  if (tool) set({ tool });
  else if (key === "+" || key === "-") surface.camera.zoom(key === "+" ? 1.5 : 1 / 1.5);
}

work.addEventListener("change", () => {
  show();
  if (view.eye) look();
});
work.addEventListener("checked", show);
work.addEventListener("replace", () => {
  Object.assign(view, { eye: null, sight: null });
  set({ onRoof: false });
  surface.frame(true);
});
for (const [id, ask] of Object.entries(SOURCES))
  $(`#${id}`).addEventListener("click", () => ask(starter({})).catch(report));
$("#onward").addEventListener("click", goOnward(work));
addEventListener("keydown", press);

show();
work.check();
begin().catch(report);
