// NPCs, treasures and the treasure table.

import { html, portrait } from "../dom.js";
import { t } from "../words.js";
import { button, icon, removeButton, select, stepper } from "./controls.js";

export const newSeed = () => Math.floor(Math.random() * 1e9);

export const itemsOf = (draft) => draft.treasures.map(({ item }) => item);

export function rosterOf(draft) {
  const roster = {};
  for (const { monster } of draft.npcs) roster[monster] = (roster[monster] ?? 0) + 1;
  return roster;
}

export function npcsPanel(editor) {
  const { draft, choices, check } = editor;
  const roster = rosterOf(draft);
  const spread = (pick) => editor.change((next) => ({ npcs: pick(next), seed: newSeed() }));
  const step = (monster, by) =>
    editor.change((next) => {
      const counts = rosterOf(next);
      if (by > 0) return { npcs: { ...counts, [monster]: (counts[monster] ?? 0) + 1 }, seed: newSeed() };
      const last = next.npcs.findLastIndex((npc) => npc.monster === monster);
      next.npcs = next.npcs.filter((_, index) => index !== last);
      return {};
    });
  const suggested = Object.entries(check.suggestion).map(([kind, count]) => `${count} × ${choices.monsters[kind]}`);
  const others = Object.entries(choices.monsters).filter(([kind]) => !roster[kind]);
  const label = t("Add a kind of NPC …");
  return [
    html("h2", {}, t("NPCs")),
    Object.entries(choices.monsters)
      .filter(([kind]) => roster[kind])
      .map(([kind, name]) =>
        html("div", { class: "row member" }, [
          portrait({ kind, side: "npcs" }),
          html("span", { class: "grow" }, name, " ", html("small", {}, t("{xp} XP", { xp: choices.xp[kind] }))),
          stepper(name, roster[kind], (by) => step(kind, by)),
        ]),
      ),
    html("p", { class: "hint" }, t("Suggested: {npcs}", { npcs: suggested.join(", ") })),
    html("div", { class: "row wrap" }, [
      button(t("Spread the suggestion"), () => spread(() => editor.check.suggestion)),
      button(t("Spread these anew"), () => spread(rosterOf), { disabled: draft.npcs.length === 0 }),
      others.length > 0 &&
        select({ "": label, ...Object.fromEntries(others) }, "", (kind) => step(kind, 1), { "aria-label": label }),
    ]),
  ];
}

export function treasuresPanel(editor) {
  const { draft, choices } = editor;
  const spread = (pick) => editor.change((next) => ({ treasures: pick(itemsOf(next)), seed: newSeed() }));
  const orSuggested = (items) => (items.length > 0 ? items : Array(editor.check.suggestedTreasures).fill(null));
  const step = (by) =>
    by > 0 ? spread((items) => [...items, null]) : editor.change((next) => void next.treasures.pop());
  const row = ({ at, item }, index) => {
    const fix = (chosen) =>
      editor.change((next) => void Object.assign(next.treasures[index] ?? {}, { item: chosen || null }));
    const name = t("Treasure on {square}", { square: at });
    return html("div", { class: "row member" }, [
      icon("chest"),
      html("span", { class: "place" }, at),
      select({ "": t("Rolled when found"), ...choices.items }, item ?? "", fix, { "aria-label": name, class: "grow" }),
      removeButton(name, () => editor.change((next) => void next.treasures.splice(index, 1))),
    ]);
  };
  return [
    html("h2", {}, t("Treasures")),
    draft.treasures.map(row),
    html("div", { class: "row spaced" }, [
      button(t("Spread treasures"), () => spread(orSuggested)),
      stepper(t("Treasures"), draft.treasures.length, step),
    ]),
  ];
}

export function treasureTablePanel(editor) {
  const { draft, choices } = editor;
  const change = (edit) => editor.change((next) => void edit(next.treasure_table));
  const row = (item, index) =>
    html("div", { class: "row member" }, [
      html("span", { class: "place" }, String(index + 1)),
      html("span", { class: "grow" }, choices.items[item]),
      removeButton(
        choices.items[item],
        () => change((table) => table.splice(index, 1)),
        draft.treasure_table.length < 2,
      ),
    ]);
  const label = t("Add an item …");
  const restore = () => change((table) => table.splice(0, table.length, ...choices.treasureTable));
  return [
    html("p", { class: "hint" }, t("A treasure without a fixed item is rolled here. Each line is equally likely.")),
    draft.treasure_table.map(row),
    html("div", { class: "row" }, [
      select({ "": label, ...choices.items }, "", (item) => change((table) => table.push(item)), {
        "aria-label": label,
        class: "grow",
      }),
      button(t("Default table"), restore),
    ]),
  ];
}
