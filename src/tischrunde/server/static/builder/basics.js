// Name, class, race and level, which are enough for a whole character.

import { html } from "../dom.js";
import { labelled } from "../forms.js";
import { t } from "../words.js";
import { card, counter, crest, hint, menu, removal, toggle, words } from "./controls.js";

export function basicsPanel(editor) {
  const { draft, choices, view } = editor;
  const { build } = draft;
  const write = (key) => (text) =>
    editor.change((next) => {
      next.build[key] = text.trim() ? text : undefined;
    });
  const tiles = (key, label, entries, content, onPick) =>
    html(
      "div",
      { class: `tiles ${key}-tiles`, role: "radiogroup", "aria-label": label },
      entries.map((entry) =>
        toggle("tile", content(entry), build[key] === entry.id, () => onPick(entry.id), {
          name: key,
          disabled: entry.barred,
        }),
      ),
    );
  const offered = (entries) => entries.filter((entry) => build.unchecked || !entry.uncheckedOnly);
  const about = (entries, id) => hint(entries.find((entry) => entry.id === id)?.text);
  const levels = Array.from({ length: choices.mostLevels }, (_, index) => ({
    id: index + 1,
    barred: index < furtherLevels(build),
  }));
  const set = (key) => (value) => reshape(editor, (next) => Object.assign(next.build, { [key]: value }));
  return [
    html("section", { class: "card naming", "data-key": "name" }, [
      labelled(t("Name"), words(build.name, write("name"), { placeholder: view.sheet?.name })),
      build.unchecked && labelled(t("Race and class in your own words"), words(build.title, write("title"))),
    ]),
    card("class", t("Class"), null, [
      tiles("class", t("Class"), offered(choices.classes), classTile, (id) => changeClass(editor, id)),
      about(choices.classes, build.class),
    ]),
    card("race", t("Race"), null, [
      tiles("race", t("Race"), offered(choices.races), ({ name }) => name, set("race")),
      about(choices.races, build.race),
    ]),
    card("level", t("Level"), null, [
      tiles("level", t("Level"), levels, ({ id }) => id, set("level")),
      furtherClasses(editor, offered(choices.classes)),
      build.unchecked &&
        hint(t("Figures that are set by hand do not grow with the level. Correct them under Figures.")),
    ]),
  ];
}

const classTile = ({ emblem, name }) => [crest(emblem), html("span", {}, name)];

const furtherLevels = (build) => Object.values(build.multiclass ?? {}).reduce((sum, levels) => sum + (levels ?? 0), 0);

/** After such a change, the server fills the places that have opened up. */
const reshape = (editor, edit) =>
  editor.change((next) => {
    edit(next);
    next.build.level = Math.max(next.build.level, furtherLevels(next.build) + 1);
    next.fill = !next.build.unchecked;
  });

/** What suited the old class is suggested anew. Scores that the player has set stay. */
const changeClass = (editor, id) =>
  reshape(editor, (next) => {
    next.build.class = id;
    delete next.build.multiclass?.[id];
    if (next.build.unchecked) return;
    next.picks = {};
    next.build.gear = undefined;
  });

function furtherClasses(editor, classes) {
  const { build } = editor.draft;
  const further = build.multiclass ?? {};
  const entryOf = (id) => editor.choices.classes.find((entry) => entry.id === id);
  const nameOf = (id) => entryOf(id).name;
  const setLevels = (id, levels) =>
    reshape(editor, (next) => {
      next.build.multiclass = { ...next.build.multiclass, [id]: levels || undefined };
    });
  const taken = Object.entries(further).filter(([, levels]) => levels);
  const left = build.level - furtherLevels(build);
  const up = left > 1 || build.level < editor.choices.mostLevels;
  const free = classes.filter(({ id }) => id !== build.class && !further[id]).map(({ id, name }) => [id, name]);
  const label = t("Multiclass: add a class …");
  const line = (id, ...controls) =>
    html(
      "div",
      { class: "line", "data-key": id },
      crest(entryOf(id).emblem),
      html("span", { class: "grow" }, nameOf(id)),
      controls,
    );
  return html("div", { class: "further" }, [
    taken.length > 0 && line(build.class, html("output", { class: "first-levels" }, left)),
    taken.map(([id, levels]) =>
      line(
        id,
        counter(nameOf(id), levels, (by) => setLevels(id, levels + by), { up }),
        removal(nameOf(id), () => setLevels(id, 0)),
      ),
    ),
    up &&
      free.length > 0 &&
      menu({ "": label, ...Object.fromEntries(free) }, "", (id) => setLevels(id, 1), { "aria-label": label }),
  ]);
}
