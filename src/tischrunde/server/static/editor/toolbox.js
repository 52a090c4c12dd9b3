// The buttons for the tools, and the settings of the one in hand.

import { html, portrait, svg } from "../dom.js";
import { button, labelled } from "../forms.js";
import { checkbox, select } from "../prepare/controls.js";
import { monstersOf, pickMonster } from "../prepare/stock.js";
import { t } from "../words.js";
import { settings, TOOLS } from "./tools.js";

const ICONS = {
  move: "M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3",
  wall: "M3 4h18v16H3zM3 9.3h18M3 14.7h18M12 4v5.3M8 9.3v5.4M16 9.3v5.4M12 14.7V20",
  freeWall: "M2 20v-9h4v3h4v-3h4v3h4v-3h4v9z",
  door: "M6 21V9a6 6 0 0 1 12 0v12zM3 21h18M14.5 13v2",
  window: "M4 4h16v16H4zM12 4v16M4 12h16",
  terrain: "M12 22v-5M12 2l5 7h-2l5 8H4l5-8H7z",
  height: "M2 20h20V5h-6v5h-6v5H2z",
  roof: "M2 14L12 4l10 10M5 11v9h14v-9",
  light: "M8 12a4 4 0 1 0 8 0 4 4 0 0 0-8 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
  hq: "M3 21l9-12 9 12zM12 9V2l6 2-6 2M9 21l3-5 3 5",
  hill: "M4 19L2 7l6 5 4-8 4 8 6-5-2 12z",
  flag: "M5 22V3M5 4h15l-3 4.5 3 4.5H5",
  npc: "M8 7a4 4 0 1 0 8 0 4 4 0 0 0-8 0M4 21a8 7 0 0 1 16 0z",
  treasure: "M3 20V10a5 5 0 0 1 5-5h8a5 5 0 0 1 5 5v10zM3 12h18M12 10v5",
  switch: "M4 8h16l-4-4M20 16H4l4 4",
  eraser: "M9 20l-6-6L14 3l8 8-9 9zM8 9l8 8M9 20h12",
  sight: "M1 12q11-14 22 0-11 14-22 0M9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  undo: "M9 4L3 10l6 6M3 10h12a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l6 6-6 6M21 10H9a5.5 5.5 0 0 0 0 11h3",
};
const TERRAIN_ORDER = ".:,_/=~!@*x%moti#";

const glyph = (name) =>
  svg("svg", { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const lightLevels = () => ({
  day: t("Daylight"),
  bright: t("Bright light"),
  dim: t("Dim light"),
  dark: t("level::Darkness"),
});

export const toolButtons = (set) =>
  Object.entries(TOOLS).map(([tool, { label, key }]) =>
    button([glyph(tool), html("span", {}, label)], () => set({ tool }), {
      "aria-pressed": String(tool === settings.tool),
      "aria-keyshortcuts": key,
      title: `${label} (${key.toUpperCase()})`,
    }),
  );

export function historyBar(work, set) {
  const isSquare = work.sketch.terrain.length === work.sketch.terrain[0].length;
  const mirrors = {
    none: t("No mirror"),
    across: t("Mirror left–right"),
    down: t("Mirror top–bottom"),
    point: t("Point mirror"),
    fourfold: t("Mirror fourfold"),
    ...((isSquare || settings.mirror === "turned") && { turned: t("Turn fourfold") }),
  };
  const step = (name, label, can) =>
    button(glyph(name), () => work[name](), { "aria-label": label, title: label, disabled: !can });
  return [
    step("undo", t("editor::Undo"), work.canUndo),
    step("redo", t("editor::Redo"), work.canRedo),
    select(mirrors, settings.mirror, (mirror) => set({ mirror }), { "aria-label": t("Mirrored drawing") }),
  ];
}

function swatch(name) {
  const ground = document.getElementById(`ground-${name}`) ? name : "stone";
  return svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, [
    svg("rect", { width: 1, height: 1, fill: `url(#ground-${["tree", "bush"].includes(name) ? "grass" : ground})` }),
    ground !== name && svg("use", { href: `#terrain-${name}`, width: 1, height: 1 }),
  ]);
}

export function toolSettings({ sketch, findings }, choices, set, spread) {
  const pressed = (key, value) => ({ "aria-pressed": String(settings[key] === value) });
  const chips = (key, labels, more = () => {}) =>
    html(
      "div",
      { class: "chip-row" },
      Object.entries(labels).map(([value, label]) =>
        button(label, () => set({ [key]: value, ...more(value) }), pressed(key, value)),
      ),
    );
  const toggle = (key, label) => checkbox(label, settings[key], (value) => set({ [key]: value }));
  const height = (key) => {
    const choose = (value) => set({ [key]: Number(value) });
    return labelled(t("tool::Height"), select(choices.heights[key], String(settings[key]), choose));
  };
  const shapes = (key) =>
    chips(key, { small: t("Brush"), large: t("Wide brush"), box: t("Rectangle"), fill: t("shape::Fill") });
  const wall = () => [
    chips("wallShape", { line: t("shape::Line"), room: t("shape::Room") }),
    toggle("free", t("Off the grid")),
  ];
  const onRoof = () => sketch.roofs.length > 0 && toggle("onRoof", t("On roofs"));
  const spreading = () => button(t("Spread NPCs and treasures"), spread);
  const terrain = (symbol) => {
    const { name, label } = choices.terrains[symbol];
    return button(swatch(name), () => set({ terrain: symbol }), {
      ...pressed("terrain", symbol),
      "aria-label": label,
      title: label,
    });
  };
  const stock = { choices, check: findings.verdict ?? {} };
  const monster = () => {
    const { name, emblem } = monstersOf(stock)[settings.monster] ?? { name: settings.monster, emblem: "bandit" };
    const change = () => pickMonster(stock, (id) => set({ monster: id }));
    return button([portrait({ kind: emblem, side: "npcs" }), `${name} …`], change, { title: t("Another kind of NPC") });
  };
  const controls = {
    wall,
    freeWall: () => [wall(), height("wallHeight")],
    door: () => [
      chips("door", { outer: t("Outer door"), inner: t("Inner door") }, (kind) => ({
        locked: choices.lockedAsUsual[kind],
      })),
      toggle("locked", t("door::Locked")),
      toggle("open", t("door::Open")),
    ],
    window: () => toggle("open", t("door::Open")),
    terrain: () => [
      html(
        "div",
        { class: "swatches" },
        [...new Set([...TERRAIN_ORDER, ...Object.keys(choices.terrains)])].map(terrain),
      ),
      shapes("shape"),
    ],
    height: () => [height("height"), shapes("shape")],
    roof: () => [height("roofHeight"), shapes("areaShape")],
    light: () => [chips("level", lightLevels()), shapes("areaShape")],
    hq: onRoof,
    hill: onRoof,
    flag: onRoof,
    npc: () => [monster(), spreading(), onRoof()],
    treasure: () => [spreading(), onRoof()],
    eraser: () =>
      chips("erase", {
        all: t("Anything"),
        walls: t("Walls and doors"),
        pieces: t("Flags, NPCs, treasures"),
        goals: t("HQs and hill"),
        roofs: t("Roofs"),
        lights: t("tool::Light"),
      }),
    sight: onRoof,
  };
  const hint = TOOLS[settings.tool].hint ?? choices.terrains[settings.terrain].label;
  return [controls[settings.tool]?.(), html("p", { class: "hint" }, hint)];
}
