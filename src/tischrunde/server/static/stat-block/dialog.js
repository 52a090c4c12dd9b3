// A dialog in which a game master writes a stat block. The server checks it, and shows the monster that results.

import { patch } from "../builder/patch.js";
import { html } from "../dom.js";
import { dialog } from "../forms.js";
import { base, language, t } from "../words.js";
import { statBlockFields } from "./fields.js";

const TYPING_MILLISECONDS = 250;
const UNFINISHED = "tischrunde-stat-block";

async function ask(options) {
  try {
    return await (await fetch(`${base}/prepare/stat-block?lang=${language}`, options)).json();
  } catch {
    return { problem: t("The server does not answer. Your work is kept.") };
  }
}

/** Uses the browser's storage, if there is any. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/**
 * Changes `original`, or writes a new one. `taken` has the names of the scenario's other stat blocks. Gives the
 * `block` and its `key`, a `problem` if the dialog could not open, or null if the person backs out.
 */
export async function writeStatBlock(original, taken) {
  const choices = await ask();
  if (choices.problem) return choices;
  let block = original ?? stored((storage) => JSON.parse(storage.getItem(UNFINISHED))) ?? choices.blank;
  let [preview, timer] = [null, 0];
  const fields = html("div");
  const trouble = html("p", { class: "problem", role: "alert", hidden: true });
  const draw = () => patch(fields, statBlockFields({ block, choices, preview, change }));

  async function check() {
    const sent = block;
    const body = JSON.stringify({ block, taken });
    const reply = await ask({ method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (sent !== block) return false;
    Object.assign(trouble, { textContent: reply.problem ?? "", hidden: !reply.problem });
    if (!reply.problem) preview = reply;
    draw();
    return !reply.problem;
  }

  function change(next) {
    block = next;
    if (!original) stored((storage) => storage.setItem(UNFINISHED, JSON.stringify(block)));
    draw();
    clearTimeout(timer);
    timer = setTimeout(check, TYPING_MILLISECONDS);
  }

  await check();
  const done = await dialog({
    title: t("Your own stat block"),
    body: [fields, trouble],
    action: t("Done"),
    submit: async () => (await check()) && "",
    kind: "stat-block",
  });
  clearTimeout(timer);
  if (done && !original) stored((storage) => storage.removeItem(UNFINISHED));
  return done ? { block: preview.block, key: preview.key } : null;
}
