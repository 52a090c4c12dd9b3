// The six scores: from the standard array, bought with points, or typed in.

import { html } from "../dom.js";
import { t } from "../words.js";
import { card, counter, hint, menu, number, press, toggle } from "./controls.js";
import { pickCards } from "./picks.js";

export function scoresPanel(editor) {
  const { draft, view, choices } = editor;
  const scores = draft.build.scores ?? view.scores.base;
  const set = (values) =>
    editor.change((next) => {
      next.build.scores = { ...scores, ...values };
      next.fill = true;
    });
  const array = Object.fromEntries(choices.standardArray.map((score) => [score, String(score)]));
  const holderOf = (score) => Object.keys(scores).find((ability) => scores[ability] === score);
  const controls = {
    array: ({ id, name }) =>
      menu(array, String(scores[id]), (to) => set({ [holderOf(Number(to))]: scores[id], [id]: Number(to) }), {
        "aria-label": name,
      }),
    points: ({ id, name, up, down }) =>
      counter(name, scores[id], (by) => editor.busy || set({ [id]: scores[id] + by }), { up, down }),
    typed: ({ id, name }) => number(scores[id], (score) => set({ [id]: score ?? null }), { "aria-label": name }),
  };
  const methods = {
    array: [t("Standard array"), t("Picking a score swaps it with the ability that has it.")],
    points: [t("Point buy"), t("Points left: {points}", { points: view.scores.points })],
    typed: [t("Type in"), t("For rolled scores. Type them in without any bonuses.")],
  };
  const useMethod = (method) => editor.change((next) => Object.assign(next, { method }));
  const suggest = () => editor.change((next) => Object.assign(next.build, { scores: undefined }));
  const row = (ability) =>
    html("div", { class: "line score" }, [
      html("span", { class: "grow" }, ability.name),
      controls[draft.method](ability),
      html("small", {}, ability.bonus),
      html("span", { class: "figure" }, html("b", {}, ability.score), ability.modifier),
    ]);
  return [
    card("scores", t("Ability scores"), draft.build.scores && press(t("Suggest"), suggest), [
      html(
        "div",
        { class: "tiles method-tiles", role: "radiogroup", "aria-label": t("Ability scores") },
        Object.entries(methods).map(([method, [label]]) =>
          toggle("tile", label, draft.method === method, () => useMethod(method), { name: "method" }),
        ),
      ),
      html("div", { "aria-live": "polite" }, hint(methods[draft.method][1])),
      view.scores.rows.map(row),
    ]),
    pickCards(editor, "scores"),
  ];
}
