// The dialog of the table: who plays whom, standing answers, and the settings.

import { html, portrait, redraw } from "../dom.js";
import { button, checkbox, dialog, select, stepper } from "../forms.js";
import { t } from "../words.js";
import { forgetHints } from "./hints.js";
import { isQuiet, setQuiet } from "./signal.js";

const POLICIES = { ask: t("Ask me"), always: t("Always"), never: t("Never") };
const list = html("div", { class: "fields inner" });

/** `ask` sends a request, and gives the reason if it is refused. */
export function showCompany(status, ask) {
  const act = (answer) => () => ask(answer);
  const character = (team) => (pc) => {
    const { id: creature, player, standIn } = pc;
    const who = player ? [player, !pc.present && t("away"), standIn && t("a bot stands in")] : [t("Bot")];
    const policy = ({ key, label, policy: chosen }) => {
      const onchange = ({ target }) => ask({ do: "set-policy", creature, key, policy: target.value });
      return html(
        "label",
        { class: "seat-row" },
        html("span", { class: "muted" }, label),
        select(POLICIES, chosen, { onchange }),
      );
    };
    return [
      html(
        "div",
        { class: "seat-row", role: "group", "aria-label": pc.name },
        portrait({ kind: pc.kind, side: team.id }),
        html("span", {}, pc.name, html("small", {}, who.filter(Boolean).join(" · "))),
        pc.mayToggleBot &&
          button(standIn ? t("Hand back") : t("Let a bot play"), act({ do: "stand-in", creature, bot: !standIn })),
        pc.mayClaim &&
          button(pc.mine ? t("seat::Release") : t("Claim"), act({ do: "claim", creature, mine: !pc.mine })),
      ),
      pc.policies.length > 0 && standingAnswers(creature, pc.policies.map(policy)),
    ];
  };
  redraw(
    list,
    status.teams.map((team) => [html("h3", {}, team.name), team.characters.map(character(team))]),
    html("small", {}, status.settingsText),
  );
}

const unfolded = new Set();

function standingAnswers(creature, rows) {
  const ontoggle = ({ target }) => (target.open ? unfolded.add(creature) : unfolded.delete(creature));
  return html(
    "details",
    { open: unfolded.has(creature), ontoggle },
    html("summary", {}, t("Standing answers")),
    html("div", { class: "fields inner" }, rows),
  );
}

export function openCompany(hosted) {
  const sound = checkbox(t("Chime and vibrate on my turn"), !isQuiet(), {
    onchange: ({ target }) => setQuiet(!target.checked),
  });
  const hints = button(t("Show the hints again"), () => {
    forgetHints();
    hints.disabled = true;
  });
  dialog({
    title: t("Table"),
    body: [list, sound, hints, hosted && html("a", { class: "button", href: hosted }, t("The host’s page"))],
  });
}

export function openSettings(settings, ask) {
  const fields = {
    clock: stepper(t("Seconds a turn (0 for no clock)"), settings.clock, 0, 3600),
    real_dice: checkbox(t("Type in real dice"), settings.real_dice),
    master_plays_npcs: checkbox(t("The game master plays the NPCs"), settings.master_plays_npcs),
    spectators_see_all: checkbox(t("Spectators see everything"), settings.spectators_see_all),
  };
  const read = () => Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value]));
  dialog({
    title: t("Settings"),
    body: Object.values(fields),
    action: t("form::Save"),
    submit: () => ask({ do: "configure", settings: read() }),
  });
}
