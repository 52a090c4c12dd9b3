// The scenario's own stat blocks, on the preparation page.

import { html } from "../dom.js";
import { button, removeButton } from "../forms.js";
import { tell } from "../message.js";
import { t } from "../words.js";
import { writeStatBlock } from "./dialog.js";

/** `recruit(key)` puts one such NPC on the map. */
export function statBlockList(editor, recruit) {
  const blocks = editor.draft.stat_blocks;
  const keyOf = ({ name }) => Object.entries(editor.check.ownMonsters).find(([, own]) => own.name === name)[0];

  async function write(original) {
    const taken = blocks.filter((other) => other !== original).map(({ name }) => name);
    const oldKey = original && keyOf(original);
    const written = await writeStatBlock(original, taken);
    if (written?.problem) tell({ text: written.problem, problem: true });
    if (!written?.block) return;
    await editor.change((next) => {
      const place = next.stat_blocks.findIndex(({ name }) => name === original?.name);
      next.stat_blocks[place < 0 ? next.stat_blocks.length : place] = written.block;
      for (const npc of next.npcs) if (npc.monster === oldKey) npc.monster = written.key;
    });
    if (!original && written.key in editor.check.ownMonsters) recruit(written.key);
  }

  function remove(block) {
    const key = keyOf(block);
    const accept = () =>
      editor.change((next) => {
        next.stat_blocks = next.stat_blocks.filter(({ name }) => name !== block.name);
        next.npcs = next.npcs.filter(({ monster }) => monster !== key);
      });
    tell({ text: t("Delete “{name}”?", block), offer: { label: t("Delete"), accept } });
  }

  const row = (block) =>
    html("div", { class: "row member" }, [
      html("span", { class: "grow" }, block.name),
      button(t("Edit"), () => write(block), { "aria-label": t("Edit {name}", block) }),
      removeButton(block.name, () => remove(block)),
    ]);
  return html("div", { class: "stat-blocks" }, [
    blocks.length > 0 && html("h3", {}, t("Your own stat blocks")),
    blocks.map(row),
    button(t("Write a stat block"), () => write(null)),
  ]);
}
