// The game master's rulings, as forms that the server describes, and rewinding.

import { html, setChildren } from "../dom.js";
import { checkbox, dialog, labelled, numberField, numberOf, select, textField } from "../forms.js";
import { language, matches, t } from "../words.js";

let lastRuling = null;

const sorted = (choices) =>
  Object.fromEntries(Object.entries(choices).sort(([, one], [, other]) => one.localeCompare(other, language)));

const MOST_WITHOUT_SEARCH = 40;

/** Narrows a long list down to the entries whose name or English id holds what is typed. */
function filterFor(list) {
  const all = [...list.options];
  const oninput = ({ target }) => {
    const found = all.filter(({ text, value }) => matches(target.value, text, value.replaceAll("-", " ")));
    list.replaceChildren(...found);
    list.selectedIndex = 0;
  };
  return textField("", { type: "search", oninput });
}

function control(field, stage, value) {
  const { kind, label, optional } = field;
  const names = (ids) => Object.fromEntries(ids.map((id) => [id, stage.nameOf(id)]));
  const choose = (choices, usual) => select({ ...(optional && { "": "–" }), ...choices }, value ?? usual);
  const makers = {
    creature: () =>
      choose(
        names(stage.view.figures.filter(({ health }) => health !== "out").map(({ id }) => id)),
        optional ? "" : stage.inspected,
      ),
    portal: () => choose(names(stage.board.board.portals.map(({ id }) => id))),
    choice: () => choose(sorted(field.choices)),
    number: () => numberField(value ?? field.default, field.least, field.most, { required: !optional }),
    text: () => textField(value, { required: !optional }),
    flag: () => checkbox(label, value ?? field.default),
  };
  const input = makers[kind]();
  const read = () => (kind === "number" ? numberOf(input) : input.value === "" ? null : input.value);
  const search = kind === "choice" && input.length > MOST_WITHOUT_SEARCH && labelled(t("Search"), filterFor(input));
  return { name: field.name, element: kind === "flag" ? input : [search, labelled(label, input)], read };
}

/** A ruling that needs a square is finished on the board. If that is refused, the form comes back as it was. */
export async function rule({ forms, stage, pointer, ask }, given = {}, problem = null) {
  const fields = html("div", { class: "fields inner" });
  const form = () => forms.find((each) => each.do === kind.value);
  const needsSquare = () => form().fields.some((field) => field.kind === "square");
  let controls;
  const show = () => {
    lastRuling = kind.value;
    controls = form()
      .fields.filter((field) => field.kind !== "square")
      .map((field) => control(field, stage, given[field.name]));
    setChildren(
      fields,
      controls.map(({ element }) => element),
      needsSquare() && html("small", {}, t("Next, you pick the square on the board.")),
    );
  };
  const kind = select(Object.fromEntries(forms.map((each) => [each.do, each.label])), lastRuling, { onchange: show });
  const read = () => ({
    do: kind.value,
    ...Object.fromEntries(controls.map(({ name, read: value }) => [name, value()])),
  });
  show();
  const body = [problem && html("p", { class: "problem" }, problem), labelled(t("Ruling"), kind), fields];
  const submitted = await dialog({
    title: t("Make a ruling"),
    body,
    action: t("Confirm"),
    submit: () => (needsSquare() ? undefined : ask(read())),
  });
  if (!submitted || !needsSquare()) return;
  const square = await pointer.ask(t("Pick a square."));
  const refusal = square && (await ask({ ...read(), square }));
  if (refusal) rule({ forms, stage, pointer, ask }, read(), refusal);
}

export function rewind(turns, ask) {
  const turn = html(
    "select",
    {},
    turns.toReversed().map(({ turn: value, label }) => html("option", { value }, label)),
  );
  dialog({
    title: t("Rewind"),
    body: [
      labelled(t("To the start of this turn"), turn),
      html("small", {}, t("All that came after it is undone, and the dice fall anew. The match is then paused.")),
    ],
    action: t("Rewind"),
    submit: () => ask({ do: "rewind", turn: Number(turn.value) }),
  });
}
