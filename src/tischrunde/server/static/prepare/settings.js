// Name, map, variant, options and terrain figures.

import { html } from "../dom.js";
import { button, labelled } from "../forms.js";
import { base, language, t } from "../words.js";
import { checkbox, input, select } from "./controls.js";
import { itemsOf, newSeed, rosterOf } from "./stock.js";

const OWN_MAP = "";

export function basicsPanel(editor) {
  const { draft, choices } = editor;
  const own = typeof draft.map !== "string";
  const maps = own ? { [OWN_MAP]: draft.map.name[language], ...choices.maps } : choices.maps;
  const rename = (name) => editor.change((next) => void Object.assign(next, { name }));
  const setVariant = (variant) => editor.change((next) => void Object.assign(next, { variant }));
  return [
    labelled(t("Name"), input(draft.name[language], rename, { maxlength: 80 })),
    html("div", { class: "pair" }, [
      labelled(
        t("Map"),
        select(maps, own ? OWN_MAP : draft.map, (map) => changeMap(editor, map)),
      ),
      labelled(t("Variant"), select(choices.variants, draft.variant, setVariant)),
    ]),
    html("p", { class: "hint" }, choices.rules[draft.variant]),
    html("div", { class: "row wrap" }, [
      button(t("Edit this map"), () => toEditor(editor, "edit")),
      button(t("New map"), () => toEditor(editor, "new")),
      button(t("Import a map"), () => toEditor(editor, "import")),
      button(t("Generate"), () => toEditor(editor, "generate")),
    ]),
  ];
}

/** The draft goes along, so that its teams and options come back with the map. */
function toEditor(editor, task) {
  editor.submit("check", {}, async (answer) => {
    sessionStorage.setItem("tischrunde-handed-draft", JSON.stringify((await answer).draft));
    location.assign(`${base}/editor#${task}`);
  });
}

/** Places mean nothing on another map, so the same NPCs and treasures are spread anew. */
function changeMap(editor, map) {
  editor.change((draft) => {
    const wishes = { map, npcs: rosterOf(draft), treasures: itemsOf(draft), seed: newSeed() };
    Object.assign(draft, { npcs: [], treasures: [] });
    return wishes;
  });
}

/** The kind of control follows from the value: a switch, a roll of dice, or a number that may be empty. */
export function settingsPanel(editor, section) {
  return Object.entries(editor.choices[section]).map(([key, label]) => {
    const value = editor.draft[section][key];
    const set = (chosen) => editor.change((draft) => void Object.assign(draft[section], { [key]: chosen }));
    if (typeof value === "boolean") return checkbox(label, value, set);
    const control =
      typeof value === "string"
        ? input(language === "de" ? value.replace("d", "W") : value, set)
        : input(value, (text) => set(text === "" ? null : Number(text)), { type: "number", min: 1 });
    return html("label", { class: "figure" }, label, control);
  });
}
