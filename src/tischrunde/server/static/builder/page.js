// Puts the builder together.

import { html } from "../dom.js";
import { upload } from "../requests.js";
import { language, t } from "../words.js";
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

const page = document.querySelector(".builder");
const part = (id) => document.getElementById(id);
const setup = JSON.parse(page.dataset.setup);
const editor = new Editor(setup, await (await fetch(`${setup.address}/choices?lang=${language}`)).json());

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
  patch(part("identity"), sheet && identity(sheet));
  patch(part("steps"), steps.map(tab));
  patch(
    part("panel"),
    html("div", { "data-key": current }, [
      STEPS[current].panel(),
      next && press(`${STEPS[next].label} →`, () => go(next, true), { class: "wide next", "data-key": "next" }),
    ]),
  );
  patch(part("sheet"), sheetPanel(editor));
  part("undo").disabled = !editor.canUndo;
}

function showMessage() {
  const { text, problem, link } = editor.problem ? { text: editor.problem, problem: true } : (message ?? {});
  Object.assign(part("message"), { hidden: !text, className: problem ? "problem" : "news" });
  patch(part("message"), [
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
  const top = part("work").offsetTop;
  if (scrollY > top) scrollTo(0, top);
  if (takeFocus) part("steps").querySelector("[aria-current]").focus({ preventScroll: true });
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
  if (!reply) return;
  const href = URL.createObjectURL(new Blob([reply.content], { type: "application/toml" }));
  html("a", { href, download: reply.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function importFile({ target }) {
  const status = (text, kind) => Object.assign(part("import-status"), { textContent: text, className: kind });
  status(t("Reading the file …"), "hint");
  const reply = await upload(`${setup.address}/import`, target);
  status(reply?.problem ?? "", reply?.problem ? "problem" : "");
  if (!reply?.draft) return;
  part("import").close();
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
part("undo").addEventListener("click", () => editor.undo());
part("download").addEventListener("click", download);
part("save").addEventListener("click", setup.back ? handIn : save);
part("reset").addEventListener("click", () => {
  editor.reset();
  go("basics");
});
part("open-import")?.addEventListener("click", () => part("import").showModal());
part("import-file")?.addEventListener("change", importFile);

// Switching the language must not lose which character is being edited.
for (const link of document.querySelectorAll(".masthead a[lang]")) {
  link.search = new URLSearchParams({ ...(setup.key && { character: setup.key }), lang: link.lang });
}

if (step === "import") part("import")?.showModal();
if (await editor.open()) tell({ text: t("This is the draft that you last worked on.") });
if (setup.levelled) levelUp(setup.levelled);
