// Chips, dice and odds, as they are drawn everywhere on the page.

import { html, svg } from "../dom.js";
import { t } from "../words.js";
import { schipOf } from "./state.js";

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const panel = (title, body, kind = "") =>
  html("section", { class: `panel ${kind}` }, title && html("h2", {}, title), body);

export const actions = (...buttons) => html("div", { class: "actions" }, buttons);

function symbolOf(kind) {
  const { own, side } = schipOf(kind);
  return `#schip-${own || side === "regular" ? side : kind}`;
}

export function chip(kind, size = "") {
  const { side, name } = schipOf(kind);
  const attributes = { class: `chip ${size}`, "data-kind": side, role: "img", "aria-label": name };
  return svg("svg", attributes, svg("use", { href: symbolOf(kind) }));
}

/** `kind` is "empty", or "hidden" for someone else's. */
export const blanks = (count, kind, size = "") =>
  Array.from({ length: count }, () => svg("svg", { class: `chip ${size}`, "data-kind": kind, "aria-hidden": "true" }));

const square = () => svg("rect", { class: "body", x: 3, y: 3, width: 26, height: 26, rx: 5 });
const numeral = (face) => svg("text", { x: 16, y: 17, "dominant-baseline": "middle" }, String(face));

export function die({ sides, face, label, over }, size = "") {
  const shape =
    sides === 20
      ? [
          svg("path", { class: "body", d: "M16 1l13 7.5v15L16 31 3 23.5v-15z" }),
          svg("path", {
            class: "facets",
            d: "M16 5l10 17H6zM16 1v4L3 8.5 6 22l-3 1.5M29 8.5L16 5m13 3.5L26 22l3 1.5M6 22l10 9 10-9",
          }),
        ]
      : square();
  const caption = size ? [] : [html("span", {}, label), over > 0 && html("b", {}, signed(-over))];
  return html(
    "span",
    { class: `die ${size} ${over ? "over" : ""}` },
    svg("svg", { viewBox: "0 0 32 32" }, shape, numeral(face)),
    caption,
  );
}

/** The first special die bears the entity's symbol in place of its 6, the second Kha's or the Wall of Stars. */
export function symbolsOf(entity) {
  const { side, entity: name } = schipOf(entity);
  const warding = side === "demon" ? ["#schip-sternenwall", t("Wall of Stars")] : ["#schip-kha", t("Kha")];
  return [[symbolOf(entity), name], warding];
}

export function specialDie(entity, index, face, size = "") {
  const [{ side }, [href, label]] = [schipOf(entity), symbolsOf(entity)[index]];
  const mark = face === 6 ? svg("use", { href, x: 6, y: 6, width: 20, height: 20 }) : numeral(face);
  const picture = svg(
    "svg",
    { viewBox: "0 0 32 32", role: "img", "aria-label": face === 6 ? label : face },
    square(),
    mark,
  );
  return html("span", { class: `die ${size}`, "data-kind": side }, picture, !size && html("small", {}, label));
}

export function oddsChart({ summary, bars }) {
  const highest = Math.max(...bars.map(({ chance }) => chance));
  const column = ({ chance, text }, qs) => {
    const height = Math.max((100 * chance) / highest, 1);
    const bar = svg("rect", { x: 1, y: 100 - height, width: 8, height });
    const picture = svg("svg", { viewBox: "0 0 10 100", preserveAspectRatio: "none", "aria-hidden": "true" }, bar);
    return html("div", {}, picture, qs ? t("QL {qs}", { qs }) : t("dsa::Fails"), html("small", {}, text));
  };
  return [html("p", { class: "chance" }, summary), bars.length > 0 && html("div", { class: "bars" }, bars.map(column))];
}
