// What the server's check says of the scenario.

import { html, svg } from "../dom.js";
import { t } from "../words.js";

export function checkPanel({ check, draft, choices }) {
  const clean = !check.refusal && check.warnings.length === 0;
  return [
    html("ul", { class: "findings" }, [
      check.refusal && html("li", { class: "refusal" }, t("Cannot be played: {reason}", { reason: check.refusal })),
      check.warnings.map((warning) => html("li", { class: "warning" }, warning)),
      clean && html("li", { class: "fine" }, t("The scenario follows the rulebook’s advice.")),
    ]),
    html("div", { class: "pair" }, [
      check.walks &&
        html("div", {}, [
          html("h3", {}, check.walks.goal),
          html(
            "div",
            { class: "row wrap walks" },
            draft.teams.map(({ id }, index) =>
              html("span", { class: "badge", "data-side": id, title: choices.teams[id] }, check.walks.lengths[index]),
            ),
          ),
          draft.options?.assign_hq && html("p", { class: "hint" }, t("Dice decide who gets which HQ.")),
        ]),
      draft.npcs.length > 0 && html("div", {}, html("h3", {}, check.rating.text), gauge(check.rating, choices.grades)),
    ]),
  ];
}

function gauge({ xp, thresholds, fits }, grades) {
  const place = (value) => `${Math.min((100 * value) / (thresholds.deadly * 1.2), 100)}%`;
  return svg("svg", { class: "gauge", "aria-hidden": "true", "data-fits": String(fits) }, [
    svg("rect", { class: "track", width: "100%", height: 10, rx: 5 }),
    svg("rect", { class: "amount", width: place(xp), height: 10, rx: 5 }),
    Object.entries(thresholds).map(([grade, value]) => [
      svg("rect", { class: "tick", x: place(value), width: 1.5, height: 14 }),
      svg("text", { x: place(value), y: 26 }, grades[grade]),
      svg("text", { x: place(value), y: 39 }, String(value)),
    ]),
  ]);
}
