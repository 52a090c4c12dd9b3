// A dialog in which a game master writes a stat block. The server checks it, and shows the monster that results.

import { patch } from "../builder/patch.js";
import { html, showText } from "../dom.js";
import { dialog } from "../forms.js";
import { attempt } from "../requests.js";
import { recall, remember } from "../storage.js";
import { base, t } from "../words.js";
import { statBlockFields } from "./fields.js";

const TYPING_MILLISECONDS = 250;
const UNFINISHED = "stat-block";

const ask = (body) => attempt(`${base}/prepare/stat-block`, body);

/**
 * Changes `original`, or writes a new one. `taken` has the names of the scenario's other stat blocks. Gives the
 * `block` and its `key`, a `problem` if the dialog could not open, or null if the person backs out.
 */
export async function writeStatBlock(original, taken) {
  const choices = await ask();
  if (choices.problem) return choices;
  let block = original ?? recall(UNFINISHED) ?? choices.blank;
  let [preview, timer] = [null, 0];
  const fields = html("div");
  const trouble = html("p", { class: "problem", role: "alert", hidden: true });
  const draw = () => patch(fields, statBlockFields({ block, choices, preview, change }));

  async function check() {
    const sent = block;
    const reply = await ask({ block, taken });
    if (sent !== block) return false;
    showText(trouble, reply.problem);
    if (!reply.problem) preview = reply;
    draw();
    return !reply.problem;
  }

  function change(next) {
    block = next;
    if (!original) remember(UNFINISHED, block);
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
  if (done && !original) remember(UNFINISHED, null);
  return done ? { block: preview.block, key: preview.key } : null;
}
