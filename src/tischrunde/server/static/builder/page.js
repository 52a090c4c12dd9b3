// Puts the builder together.

import { $, html, showText } from "../dom.js";
import { request, saveFile, upload } from "../requests.js";
import { t } from "../words.js";
import { basicsPanel } from "./basics.js";
import { press } from "./controls.js";
import { Editor } from "./editor.js";
import { figuresPanel } from "./figures.js";
import { gearPanel } from "./gear.js";
import { patch } from "./patch.js";
import { isOpen, pickCards, picksOn } from "./picks.js";
import { gainsCard, handworkCard, reviewCard } from "./review.js";
import { scoresPanel } from "./scores.js";
import { identity, sheetPanel } from "./sheet.js";

const page = $(".builder");
const setup = JSON.parse(page.dataset.setup);
const editor = new Editor(setup, await request(`${setup.address}/choices`).catch(giveUp));

const isChecked = () => !(editor.draft.build.unchecked && editor.view.figures);
const hasPicks = (step) => () => picksOn(editor, step).length > 0;
const STEPS = {
  basics: { label: t("Basics"), panel: () => [gainsCard(editor, beforeLevelUp), basicsPanel(editor)] },
  scores: { label: t("Scores"), panel: () => scoresPanel(editor), shown: isChecked },
  figures: { label: t("Figures"), panel: () => [reviewCard(editor), figuresPanel(editor)], shown: () => !isChecked() },
  options: { label: t("step::Options"), panel: () => pickCards(editor, "options"), shown: hasPicks("options") },
  spells: { label: t("Spells"), panel: () => pickCards(editor, "spells"), shown: hasPicks("spells") },
  gear: { label: t("Gear"), panel: () => gearPanel(editor) },
  sheet: { label: t("step::Sheet"), panel: () => handworkCard(editor, go) },
};

let step = location.hash.slice(1);
let [beforeLevelUp, message, saving] = [null, null, false];

function giveUp(error) {
  showText($("#message"), error.message).className = "problem";
  page.setAttribute("aria-busy", "false");
  throw error;
}

function show() {
  page.setAttribute("aria-busy", String(editor.busy || saving));
  showMessage();
  if (!editor.view?.sheet) return;
  const steps = Object.keys(STEPS).filter((id) => STEPS[id].shown?.() ?? true);
  const current = steps.includes(step) ? step : steps[0];
  const next = steps[steps.indexOf(current) + 1];
  const tab = (id) =>
    press(STEPS[id].label, () => go(id), {
      "data-key": id,
      "aria-current": id === current && "step",
      class: picksOn(editor, id).some((pick) => isOpen(editor, pick)) && "open",
    });
  const { sheet } = editor.view;
  Object.assign(page.dataset, { step: current, class: sheet?.kind ?? "" });
  page.classList.toggle("troubled", Boolean(editor.problem));
  patch($("#identity"), sheet && identity(sheet));
  patch($("#steps"), steps.map(tab));
  patch(
    $("#panel"),
    html("div", { "data-key": current }, [
      STEPS[current].panel(),
      next && press(`${STEPS[next].label} →`, () => go(next, true), { class: "wide next", "data-key": "next" }),
    ]),
  );
  patch($("#sheet"), sheetPanel(editor));
  $("#undo").disabled = !editor.canUndo;
}

function showMessage() {
  const { text, problem, link } = editor.problem ? { text: editor.problem, problem: true } : (message ?? {});
  Object.assign($("#message"), { hidden: !text, className: problem ? "problem" : "news" });
  patch($("#message"), [
    html("span", { class: "grow" }, text),
    link && html("a", { class: "button", href: link.address }, link.label),
    editor.unreachable && press(t("Try again"), () => editor.retry()),
    !editor.problem && press("×", () => tell(null), { "aria-label": t("Dismiss"), "data-key": "dismiss" }),
  ]);
}

function tell(news) {
  message = news;
  show();
}

function go(to, takeFocus = false) {
  step = to;
  history.replaceState(null, "", `#${to}`);
  show();
  const top = $("#work").offsetTop;
  if (scrollY > top) scrollTo(0, top);
  if (takeFocus) $("#steps").querySelector("[aria-current]").focus({ preventScroll: true });
}

/** Sends the draft once every change is checked. Gives the reply, or null if something is wrong. */
async function submit(action, more) {
  if (saving) return null;
  saving = true;
  await (editor.unreachable ? editor.retry() : editor.settle());
  const reply = editor.problem ? null : await editor.post(action, more);
  saving = false;
  tell(reply?.problem && { text: reply.problem, problem: true });
  return reply?.problem ? null : reply;
}

async function save() {
  const reply = await submit("save", { key: setup.key });
  if (!reply) return;
  editor.forget();
  location.assign(reply.address);
}

async function handIn() {
  const reply = await submit("hand-in");
  if (!reply) return;
  editor.change((next) => Object.assign(next, { receipt: reply.receipt }));
  await editor.settle();
  const link = { label: t("To the table"), address: setup.back };
  tell({ text: t("Handed in. Your host can now put this character in a team for the next match."), link });
}

async function download() {
  const reply = await submit("download");
  if (reply) saveFile(reply);
}

async function importFile({ target }) {
  showText($("#import-problem"), null);
  const reply = await upload(`${setup.address}/import`, target);
  showText($("#import-problem"), reply?.problem);
  if (!reply?.draft) return;
  $("#import").close();
  editor.replace(reply.draft);
  await editor.settle();
  go(isChecked() ? "sheet" : "figures");
  tell({ text: t("Imported, but not saved yet. Look it over first.") });
}

/** The library's link asks for it. A reload must not do it again. */
function levelUp(levelled) {
  history.replaceState(null, "", `?${new URLSearchParams({ character: setup.key })}`);
  if (editor.draft.build.level >= levelled.build.level) return;
  beforeLevelUp = editor.view;
  editor.replace(levelled);
}

editor.addEventListener("changed", () => tell(null));
editor.addEventListener("message", ({ detail }) => setTimeout(() => tell({ text: detail, problem: true })));
$("#undo").addEventListener("click", () => editor.undo());
$("#download").addEventListener("click", download);
$("#save").addEventListener("click", setup.back ? handIn : save);
$("#reset").addEventListener("click", () => {
  editor.reset();
  go("basics");
});
$("#open-import")?.addEventListener("click", () => $("#import").showModal());
$("#import-file")?.addEventListener("change", importFile);

if (step === "import") $("#import")?.showModal();
if (await editor.open()) tell({ text: t("This is the draft that you last worked on.") });
if (setup.levelled) levelUp(setup.levelled);
