// What the lab has found: its verdict, its reports, and the outcome of a search.

import { html, svg } from "../dom.js";
import { language, t } from "../words.js";
import { runAddress } from "./lab.js";

const list = (sentences) =>
  sentences.length > 0 &&
  html(
    "ul",
    {},
    sentences.map((sentence) => html("li", {}, sentence)),
  );

export const standingPart = ({ fairness, headline, doubt, reasons, rates, fair }) => [
  html("h3", { class: "headline", "data-fairness": fairness }, headline),
  doubt && html("p", {}, doubt),
  list(reasons),
  ratesTable(t("Share of wins, with its margin of doubt. The green band is fair."), rates, fair),
];

export function verdictPart({ id, verdict }) {
  const address = (kind) => `${runAddress(id)}/report.${kind}?lang=${language}`;
  const download = (kind) => {
    const format = kind.toUpperCase();
    const label = t("Download the report as {format}", { format });
    return html(
      "a",
      { class: "button", href: address(kind), download: true, "aria-label": label, title: label },
      `↓ ${format}`,
    );
  };
  return [
    standingPart(verdict),
    html("div", { class: "reports" }, [
      html("a", { class: "button", href: address("html"), target: "_blank" }, t("Open the report")),
      ["html", "json", "csv"].map(download),
    ]),
    html("p", { class: "hint" }, `${verdict.caveat} ${verdict.facts}`),
  ];
}

export function searchPart({ search, verdict, proposed }) {
  return [
    html("h3", { class: "headline", "data-fairness": proposed ? "fair" : "unclear" }, search.headline),
    list(search.changes),
    ratesTable(t("As it stands"), search.before, verdict.fair),
    ratesTable(
      proposed ? t("With the proposal") : t("With the best layout that was tried"),
      search.after,
      verdict.fair,
    ),
    html("p", { class: "hint" }, search.remarks.join(" ")),
  ];
}

function ratesTable(caption, rates, fair) {
  const row = (rate) =>
    html("tr", {}, [
      html("th", { scope: "row" }, rate.name),
      html("td", { class: "scale" }, scale(rate, fair)),
      html("td", {}, html("strong", {}, rate.words.share), html("small", {}, `${rate.words.low} – ${rate.words.high}`)),
    ]);
  return (
    rates.length > 0 &&
    html("table", { class: "rates" }, html("caption", {}, caption), html("tbody", {}, rates.map(row)))
  );
}

function scale({ share, low, high }, fair) {
  const span = (from, to) => ({ x: `${100 * from}%`, width: `${100 * (to - from)}%` });
  return svg("svg", { "aria-hidden": "true" }, [
    svg("rect", { class: "track", ...span(0, 1), y: 9, height: 2 }),
    svg("rect", { class: "band", ...span(...fair), height: 20, rx: 2 }),
    svg("rect", { class: "doubt", ...span(low, high), y: 8, height: 4, rx: 2 }),
    svg("circle", { cx: `${100 * share}%`, cy: 10, r: 4.5 }),
  ]);
}
