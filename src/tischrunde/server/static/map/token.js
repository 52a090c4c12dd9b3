import { svg } from "../dom.js";
import { sprite } from "./scenery.js";

const HEALTH_BAR = { unhurt: 1, hurt: 0.7, bloodied: 0.35, down: 0, out: 0 };

export function drawToken({ id, aloft, name, side, letter, kind, health, sheet, span = 1, conditions = [] }) {
  const share = sheet ? sheet.hp / sheet.maxHp : HEALTH_BAR[health];
  const number = name.match(/ (\d+)$/)?.[1];
  const prone = conditions.some((condition) => condition.id === "prone");
  const faint = conditions.some((condition) =>
    ["invisible", "hidden", "gaseous-form", "ethereal", "banishment", "blinked"].includes(condition.id),
  );
  const classes = ["token", health, prone && "prone", faint && "faint"].filter(Boolean).join(" ");
  return svg("g", { class: classes, "data-id": id, "data-side": side, "data-span": span }, [
    svg("title", {}, name),
    svg("circle", { class: "halo", cx: 0.5, cy: 0.5, r: 0.58 }),
    svg("circle", { class: "disc", cx: 0.5, cy: 0.5, r: 0.43 }),
    svg("g", { class: "emblem" }, sprite(kind, [0, 0], 0.56)),
    share > 0 && [
      svg("rect", { class: "bar", x: 0.1, y: 0.88, width: 0.8, height: 0.13, rx: 0.05 }),
      svg("rect", { class: "level", x: 0.12, y: 0.9, width: 0.76 * share, height: 0.09, rx: 0.04 }),
    ],
    number && health !== "out" && svg("text", { class: "number", x: 0.86, y: 0.8 }, number),
    letter && health !== "out" && svg("text", { class: "team-letter", x: 0.88, y: 0.3 }, letter),
    aloft && svg("text", { class: "aloft", x: 0.5, y: 0.02 }, `▲${aloft}`),
    share > 0 && conditions.length > 0 && svg("text", { class: "affected", x: 0.12, y: 0.3 }, "!"),
  ]);
}
