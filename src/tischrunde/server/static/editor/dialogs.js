// Starting, opening, generating and resizing a map. `start` gets the new sketch.

import { html, setChildren } from "../dom.js";
import { dialog, labelled, numberField, numberOf, removeButton, select, stepper } from "../forms.js";
import { t } from "../words.js";
import { sizeOf } from "./areas.js";
import { blank, resize } from "./edits.js";
import { post } from "./work.js";

const OWN = "own/";

export function askForNew(choices, start) {
  const [width, height] = [stepper(t("Columns"), 24, 1, choices.maxSide), stepper(t("Rows"), 18, 1, choices.maxSide)];
  const ground = select(Object.fromEntries([..."._,#"].map((symbol) => [symbol, choices.terrains[symbol].label])), ".");
  return dialog({
    title: t("New map"),
    body: [width, height, labelled(t("tool::Terrain"), ground)],
    action: t("Start drawing"),
    submit: () => start(blank(t("My map"), [width.value, height.value], ground.value)),
  });
}

export function askForSize(work, { maxSide }) {
  const [width, height] = sizeOf(work.sketch);
  const labels = { left: t("At the left"), right: t("At the right"), top: t("At the top"), bottom: t("At the bottom") };
  const result = html("strong", { "aria-live": "polite" }, `${width} × ${height}`);
  const read = () => Object.fromEntries(Object.keys(labels).map((side, index) => [side, fields[index].value]));
  const size = ({ left, right, top, bottom } = read()) => [width + left + right, height + top + bottom];
  const fields = Object.values(labels).map((label) =>
    stepper(label, 0, -maxSide, maxSide, () => setChildren(result, size().join(" × "))),
  );
  return dialog({
    title: t("Change the size"),
    body: [
      html("p", { class: "muted" }, t("Add squares at each side, or take some away with a negative number.")),
      fields,
      result,
      work.sketch.picture && html("p", { class: "caution" }, t("The picture would no longer fit, so it is removed.")),
    ],
    action: t("Change the size"),
    submit() {
      if (size().some((side) => side < 1 || side > maxSide))
        return t("A map has 1 to {limit} rows and columns.", { limit: maxSide });
      if (Object.values(read()).some(Boolean)) work.change(resize(work.sketch, read()));
    },
  });
}

export async function askForMap(start) {
  const list = html("div", { class: "map-list" });
  const remove = (key, name) =>
    dialog({
      title: t("Delete {name}?", { name }),
      body: html("p", {}, t("The map’s file is deleted. Scenarios and tables keep their own copies.")),
      action: t("Delete"),
      submit: () => post("editor/delete", { key }).then(draw, ({ message }) => message),
    });
  const line = ([key, name]) =>
    html("div", { class: "row" }, [
      html("button", { value: key }, name, key.startsWith(OWN) && html("small", {}, key.slice(OWN.length))),
      key.startsWith(OWN) && removeButton(name, () => remove(key, name)),
    ]);
  function draw({ maps }) {
    const [own, shipped] = [true, false].map((wanted) =>
      Object.entries(maps).filter(([key]) => key.startsWith(OWN) === wanted),
    );
    setChildren(list, [
      html("h3", {}, t("Your maps")),
      own.length > 0 ? own.map(line) : html("p", { class: "empty" }, t("You have not saved a map yet.")),
      html("h3", {}, t("Maps that come with tischrunde")),
      shipped.map(line),
    ]);
  }
  draw(await post("editor/list", {}));
  return dialog({
    title: t("Open a map"),
    body: list,
    submit: ({ value }) =>
      post("editor/open", { key: value }).then(
        ({ sketch }) => start(sketch),
        ({ message }) => message,
      ),
  });
}

const newSeed = () => Math.floor(Math.random() * 100_000);

/** The sketch remembers its `recipe`, so that another one of the kind is one press away. */
export async function generate(recipe, start) {
  const wish = { ...recipe, seed: recipe.seed ?? newSeed() };
  await start({ ...(await post("editor/generate", wish)).sketch, recipe: wish });
}

export function askForRecipe({ sketch }, choices, start) {
  const teams = stepper(t("Teams"), sketch.teams, choices.teamCounts[0], choices.teamCounts.at(-1));
  const style = select(choices.styles, sketch.recipe?.style);
  const seed = numberField("", 0, 2 ** 32, { placeholder: t("seed::Any") });
  return dialog({
    title: t("Generate a map"),
    body: [teams, labelled(t("Kind of place"), style), labelled(t("Seed: the same number gives the same map"), seed)],
    action: t("Generate"),
    submit: () =>
      generate({ teams: teams.value, style: style.value, seed: numberOf(seed) }, start).catch(({ message }) => message),
  });
}
