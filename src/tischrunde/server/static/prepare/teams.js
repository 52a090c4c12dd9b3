// Forms the teams from ready-made characters.

import { html, portrait } from "../dom.js";
import { t } from "../words.js";
import { button, field, input, removeButton, select } from "./controls.js";

const everyone = (draft) => draft.teams.flatMap((team) => team.characters);

/** Changes wait in a queue, so a team may be gone by the time that one is made. */
const changeTeam = (editor, id, edit) =>
  editor.change((draft) => {
    const team = draft.teams.find((other) => other.id === id);
    if (team) edit(team, draft);
  });

export function teamsPanel(editor) {
  const { draft, choices } = editor;
  const levels = new Set(everyone(draft).map((character) => character.level));
  const setLevel = (level) =>
    editor.change((next) => {
      for (const character of everyone(next)) character.level = Number(level);
    });
  const addTeam = () => editor.change((next) => ({ teams: next.teams.length + 1 }));
  return [
    html("h2", {}, t("Teams")),
    draft.teams.map((team) => teamBox(editor, team)),
    html("div", { class: "row spaced" }, [
      button(t("Add a team"), addTeam, { disabled: draft.teams.length >= Object.keys(choices.teams).length }),
      field(t("Level of all"), levelInput(levels.size === 1 ? [...levels][0] : "", setLevel)),
    ]),
  ];
}

const levelInput = (level, onChange, attributes) =>
  input(level, onChange, { type: "number", min: 1, max: 20, class: "level-input", ...attributes });

function teamBox(editor, { id, characters }) {
  const { draft, choices } = editor;
  const remove = () => changeTeam(editor, id, (team, next) => next.teams.splice(next.teams.indexOf(team), 1));
  const add = (index) => changeTeam(editor, id, (team, next) => team.characters.push(recruit(choices, index, next)));
  const offers = Object.fromEntries(choices.characters.map((one, index) => [`#${index}`, choices.classes[one.class]]));
  const label = t("Add a character …");
  return html("div", { class: "team-box", "data-side": id }, [
    html("div", { class: "row spaced" }, [
      html("h3", {}, choices.teams[id]),
      characters.length < choices.teamSize &&
        select({ "": label, ...offers }, "", (key) => add(Number(key.slice(1))), { "aria-label": label }),
      removeButton(choices.teams[id], remove, draft.teams.length <= 2),
    ]),
    characters.map((character, index) => characterRow(editor, id, character, index, characters.length)),
  ]);
}

function characterRow(editor, side, character, index, teamSize) {
  const set = (values) => changeTeam(editor, side, (team) => Object.assign(team.characters[index] ?? {}, values));
  const remove = () => changeTeam(editor, side, (team) => team.characters.splice(index, 1));
  return html("div", { class: "row member" }, [
    portrait({ kind: character.class, side }),
    input(character.name, (name) => set({ name }), { maxlength: 80, "aria-label": t("Name of the character") }),
    html("small", {}, editor.choices.classes[character.class]),
    levelInput(character.level, (level) => set({ level: Number(level) }), { "aria-label": t("Level") }),
    removeButton(character.name, remove, teamSize === 1),
  ]);
}

function recruit(choices, index, draft) {
  const character = choices.characters[index];
  const taken = new Set(everyone(draft).map(({ name }) => name));
  const name = [character.name, ...choices.names].find((free) => !taken.has(free));
  return { ...character, name: name ?? `${character.name} ${taken.size + 1}`, level: everyone(draft)[0].level };
}
