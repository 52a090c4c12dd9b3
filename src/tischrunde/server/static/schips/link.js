// The link and QR code by which a player takes a hero's seat.

import { copyFrom, html } from "../dom.js";
import { button, dialog } from "../forms.js";
import { attempt } from "../requests.js";
import { t } from "../words.js";
import { command, complain } from "./commands.js";

const localNotice = () =>
  html(
    "p",
    { class: "notice" },
    t(
      "These links work on this computer only. For phones, stop the program and start it again with one of these commands. The table is kept.",
    ),
    ["make run ARGS=--lan", "tischrunde serve --lan"].map((line) => [html("br"), html("code", {}, line)]),
  );

export async function showLink(hero) {
  const { name, address, qr, local, problem } = await attempt(`${location.pathname}/links/${hero}`);
  if (problem) return complain(problem);
  const picture = new DOMParser().parseFromString(qr, "text/html").querySelector("svg");
  picture.ariaHidden = "true";
  const field = html("input", { readonly: true, value: address, "aria-label": name, onfocus: () => field.select() });
  // Enter in this field must not revoke the link.
  field.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  const copy = async ({ target }) => {
    await copyFrom(field);
    target.textContent = t("Copied");
  };
  const renewed = await dialog({
    title: name,
    body: [
      html("p", {}, t("Whoever has this link plays the hero.")),
      picture,
      field,
      button(t("Copy link"), copy),
      local && localNotice(),
      html("button", { class: "danger" }, t("Revoke and renew")),
    ],
    submit: () => command({ do: "renew-hero-link", hero }),
  });
  if (renewed) showLink(hero);
}
