// Forms the teams from ready-made characters and those of the library.

import { html, portrait } from "../dom.js";
import { button, labelled, removeButton } from "../forms.js";
import { attempt } from "../requests.js";
import { base, language, t } from "../words.js";
import { input } from "./controls.js";
import { pick } from "./picker.js";
import { newSeed } from "./stock.js";

const everyone = (draft) => draft.teams.flatMap((team) => team.characters);

/** Changes wait in a queue, so a team may be gone by the time that one is made. */
const changeTeam = (editor, id, edit) =>
  editor.change((draft) => {
    const team = draft.teams.find((other) => other.id === id);
    return team ? edit(team, draft) : {};
  });

export function teamsPanel(editor) {
  const { draft, choices } = editor;
  const levels = new Set(everyone(draft).map((character) => character.level));
  const setLevel = (level) => editor.change(() => ({ level: Number(level), seed: newSeed() }));
  const addTeam = () => editor.change((next) => ({ teams: next.teams.length + 1 }));
  return [
    html("h2", {}, t("Teams")),
    html("div", { class: "row spaced" }, [
      button(t("Add a team"), addTeam, { disabled: draft.teams.length >= Object.keys(choices.teams).length }),
      labelled(t("Level of all"), levelInput(levels.size === 1 ? [...levels][0] : "", setLevel)),
    ]),
    html("p", { class: "hint" }, t("A new level for all also brings NPCs and treasures that fit it.")),
    draft.teams.map((team, place) => teamBox(editor, team, place)),
  ];
}

const levelInput = (level, onChange, attributes) =>
  input(level, onChange, { type: "number", min: 1, max: 20, class: "level-input", ...attributes });

function teamBox(editor, { id, characters }, place) {
  const { draft, choices, check } = editor;
  const remove = () => changeTeam(editor, id, (team, next) => void next.teams.splice(next.teams.indexOf(team), 1));
  return html("div", { class: "team-box", "data-side": id }, [
    html("div", { class: "row spaced" }, [
      html("h3", {}, choices.teams[id]),
      characters.length < choices.teamSize && button(t("Add a character …"), () => pickCharacter(editor, id)),
      removeButton(choices.teams[id], remove, draft.teams.length <= 2),
    ]),
    characters.map((one, index) =>
      characterRow(editor, id, { ...one, ...check.cast[place][index] }, index, characters),
    ),
  ]);
}

function characterRow(editor, side, { name, level, kind, role }, index, { length }) {
  const change = (edit) => changeTeam(editor, side, (team) => (team.characters[index] ? edit(team.characters) : {}));
  const rename = (name) => change((characters) => void Object.assign(characters[index], { name }));
  const setLevel = (level) => change(() => ({ level: Number(level), only: [side, index] }));
  return html("div", { class: "row member" }, [
    portrait({ kind, side }),
    input(name, rename, { maxlength: 80, "aria-label": t("Name of the character") }),
    html("small", { title: role }, role),
    levelInput(level, setLevel, { "aria-label": t("Level") }),
    removeButton(name, () => change((characters) => void characters.splice(index, 1)), length === 1),
  ]);
}

/** The library is asked each time, since it may have grown in another tab. */
async function pickCharacter(editor, side) {
  const library = await attempt(`${base}/characters/list`);
  const own = (library.characters ?? []).map(({ name, title, kind, handedIn, character }) => ({
    name,
    note: title,
    emblem: kind,
    group: handedIn ? t("Handed in") : t("Library"),
    character,
  }));
  const ready = editor.choices.characters.map((entry) => ({ ...entry, group: t("Ready-made"), ready: true }));
  const link = (page, label) => html("a", { href: `${base}/${page}?lang=${language}` }, label);
  pick({
    title: t("Add a character"),
    side,
    entries: [...own.sort((a, b) => a.group.localeCompare(b.group)), ...ready],
    above: html("p", { class: "row wrap" }, link("builder", t("Build a character")), link("characters", t("Library"))),
    onPick: (entry) => changeTeam(editor, side, (team, draft) => recruit(editor.choices, entry, team, draft)),
  });
}

/** A ready-made character joins at its team's level, and one of the library as it is. */
function recruit(choices, { character, ready }, team, draft) {
  const taken = new Set(everyone(draft).map(({ name }) => name));
  const free = [character.name, ...(ready ? choices.names : [])].find((name) => !taken.has(name));
  const count = team.characters.push({
    ...character,
    name: free ?? `${character.name.slice(0, 76)} ${taken.size + 1}`,
  });
  return ready ? { level: team.characters[0].level, only: [team.id, count - 1] } : {};
}
