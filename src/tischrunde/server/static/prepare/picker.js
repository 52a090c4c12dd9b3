// A long list to pick one entry from, with a search that finds names in either language.

import { html, portrait, setChildren } from "../dom.js";
import { button } from "../forms.js";
import { matches, t } from "../words.js";

/**
 * An entry has a `name`, and perhaps `aliases`, a `note`, a `group` and an `emblem`. `above` is shown over the list.
 * `onPick` gets the entry.
 */
export function pick({ title, entries, onPick, side = "npcs", above = null }) {
  const list = html("div", { class: "picker-list" });
  const choose = (entry) => {
    dialog.close();
    onPick(entry);
  };
  const row = (entry, index, found) => [
    entry.group !== found[index - 1]?.group && entry.group && html("h3", {}, entry.group),
    button(
      [
        entry.emblem && portrait({ kind: entry.emblem, side }),
        html("span", {}, entry.name, " ", html("small", {}, entry.note)),
      ],
      () => choose(entry),
    ),
  ];
  const draw = () => {
    const found = entries.filter(({ name, aliases, group, note }) => matches(search.value, name, aliases, group, note));
    setChildren(list, found.length > 0 ? found.map(row) : html("p", { class: "hint" }, t("Nothing has such a name.")));
    list.scrollTop = 0;
  };
  const label = t("Search in English or German");
  // On a phone the keyboard would hide the list before anyone has asked for it.
  const autofocus = matchMedia("(pointer: fine)").matches;
  const search = html("input", { type: "search", placeholder: label, "aria-label": label, autofocus, oninput: draw });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.focus();
  });
  const close = button("×", () => dialog.close(), { class: "remove", "aria-label": t("Dismiss") });
  const dialog = html("dialog", { class: "picker", "aria-label": title, onclose: () => dialog.remove() }, [
    html("div", { class: "row spaced" }, html("h2", {}, title), close),
    search,
    above,
    list,
  ]);
  draw();
  document.querySelector(".prepare").append(dialog);
  dialog.showModal();
}

/** A table of entries by id, as a list. */
export const listed = (table) => Object.entries(table).map(([id, entry]) => ({ id, ...entry }));
