// A long list to choose from, with a search that finds names in either language.

import { html } from "../dom.js";
import { dialog } from "../forms.js";
import { matches, t } from "../words.js";
import { hint, words } from "./controls.js";
import { on, patch } from "./patch.js";

/**
 * `entries()` gives objects with `id`, `name`, and perhaps `aliases` and `group`. `row(entry)` draws one, and
 * `status()` the line above them. All are asked again whenever the editor changes.
 */
export async function choose(editor, { title, entries, row, status = () => null }) {
  const [top, list] = [html("div", { class: "chooser-top" }), html("div", { class: "chooser-list" })];
  let query = "";
  const search = (text) => {
    query = text;
    draw();
    list.scrollTop = 0;
  };
  const draw = () => {
    const label = t("Search in English or German");
    const field = words(query, search, { type: "search", placeholder: label, "aria-label": label });
    // Enter would close the dialog. Leading to the results instead also puts a phone's keyboard away.
    on(field, "keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("input, button")?.focus();
    });
    patch(top, field, html("div", { class: "chooser-status", "aria-live": "polite" }, status()));
    const found = entries().filter((entry) => matches(query, entry.name, entry.aliases, entry.group));
    const rows = found.map((entry, index) =>
      html("div", { "data-key": entry.id }, [
        entry.group && entry.group !== found[index - 1]?.group && html("h3", {}, entry.group),
        row(entry),
      ]),
    );
    patch(list, rows.length > 0 ? rows : hint(t("Nothing has such a name.")));
  };
  draw();
  editor.addEventListener("changed", draw);
  await dialog({ title, body: [top, list], kind: "chooser" });
  editor.removeEventListener("changed", draw);
}
