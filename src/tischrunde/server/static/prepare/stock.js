// NPCs, treasures and the treasure table.

import { counter } from "../builder/controls.js";
import { html, portrait } from "../dom.js";
import { button, removeButton } from "../forms.js";
import { statBlockList } from "../stat-block/list.js";
import { t } from "../words.js";
import { icon } from "./controls.js";
import { listed, pick } from "./picker.js";

export const newSeed = () => Math.floor(Math.random() * 1e9);

export const itemsOf = (draft) => draft.treasures.map(({ item }) => item);

export function rosterOf(draft) {
  const roster = {};
  for (const { monster } of draft.npcs) roster[monster] = (roster[monster] ?? 0) + 1;
  return roster;
}

/** The scenario's own stat blocks, and then all others. */
export const monstersOf = ({ choices, check }) => ({ ...check.ownMonsters, ...choices.monsters });

export const pickMonster = (editor, onPick) =>
  pick({ title: t("Kind of NPC"), entries: listed(monstersOf(editor)), onPick: ({ id }) => onPick(id) });

const pickItem = ({ choices }, first, onPick) =>
  pick({ title: t("Treasure"), entries: [...first, ...listed(choices.items)], onPick: ({ id }) => onPick(id) });

export function npcsPanel(editor) {
  const { draft, check } = editor;
  const monsters = monstersOf(editor);
  const roster = rosterOf(draft);
  const spread = (wanted) => editor.change((next) => ({ npcs: wanted(next), seed: newSeed() }));
  const step = (monster, by) =>
    editor.change((next) => {
      const counts = rosterOf(next);
      if (by > 0) return { npcs: { ...counts, [monster]: (counts[monster] ?? 0) + 1 }, seed: newSeed() };
      const last = next.npcs.findLastIndex((npc) => npc.monster === monster);
      next.npcs = next.npcs.filter((_, index) => index !== last);
      return {};
    });
  const suggested = Object.entries(check.suggestion).map(([kind, count]) => `${count} × ${monsters[kind].name}`);
  return [
    html("h2", {}, t("NPCs")),
    listed(monsters)
      .filter(({ id }) => roster[id])
      .map(({ id, name, note, emblem }) =>
        html("div", { class: "row member" }, [
          portrait({ kind: emblem, side: "npcs" }),
          html("span", { class: "grow" }, name, html("small", {}, note)),
          counter(name, roster[id], (by) => step(id, by)),
        ]),
      ),
    html("p", { class: "hint" }, t("Suggested: {npcs}", { npcs: suggested.join(", ") })),
    html("div", { class: "row wrap" }, [
      button(t("Spread the suggestion"), () => spread(() => editor.check.suggestion)),
      button(t("Spread these anew"), () => spread(rosterOf), { disabled: draft.npcs.length === 0 }),
      button(t("Add a kind of NPC …"), () => pickMonster(editor, (kind) => step(kind, 1))),
    ]),
    statBlockList(editor, (kind) => step(kind, 1)),
  ];
}

export function treasuresPanel(editor) {
  const { draft, choices } = editor;
  const spread = (wanted) => editor.change((next) => ({ treasures: wanted(itemsOf(next)), seed: newSeed() }));
  const orSuggested = (items) => (items.length > 0 ? items : Array(editor.check.suggestedTreasures).fill(null));
  const step = (by) =>
    by > 0 ? spread((items) => [...items, null]) : editor.change((next) => void next.treasures.pop());
  const row = ({ at, item }, index) => {
    const fix = (chosen) =>
      editor.change((next) => void Object.assign(next.treasures[index] ?? {}, { item: chosen || null }));
    const rolled = { id: "", name: t("Rolled when found") };
    const name = t("Treasure on {square}", { square: at });
    return html("div", { class: "row member" }, [
      icon("chest"),
      html("span", { class: "place" }, at),
      button((choices.items[item] ?? rolled).name, () => pickItem(editor, [rolled], fix), { class: "grow picks" }),
      removeButton(name, () => editor.change((next) => void next.treasures.splice(index, 1))),
    ]);
  };
  return [
    html("h2", {}, t("Treasures")),
    draft.treasures.map(row),
    html("div", { class: "row spaced" }, [
      button(t("Spread treasures"), () => spread(orSuggested)),
      counter(t("Treasures"), draft.treasures.length, step, { down: draft.treasures.length > 0 }),
    ]),
  ];
}

export function treasureTablePanel(editor) {
  const { draft, choices } = editor;
  const change = (edit) => editor.change((next) => void edit(next.treasure_table));
  const row = (item, index) =>
    html("div", { class: "row member" }, [
      html("span", { class: "place" }, String(index + 1)),
      html("span", { class: "grow" }, choices.items[item].name),
      removeButton(
        choices.items[item].name,
        () => change((table) => table.splice(index, 1)),
        draft.treasure_table.length < 2,
      ),
    ]);
  const add = () => pickItem(editor, [], (item) => change((table) => table.push(item)));
  const restore = () => change((table) => table.splice(0, table.length, ...editor.check.treasureTable));
  return [
    html("p", { class: "hint" }, t("A treasure without a fixed item is rolled here. Each line is equally likely.")),
    draft.treasure_table.map(row),
    html("div", { class: "row wrap" }, button(t("Add an item …"), add), button(t("Default table"), restore)),
  ];
}
