import { html, setChildren } from "../dom.js";
import { select } from "../forms.js";
import { t } from "../words.js";

class ChatPanel extends HTMLElement {
  #lines = html("div", { role: "log", tabindex: 0, "aria-label": t("Chat"), "data-empty": t("No messages yet.") });
  #channels = {};

  /** `channels` names whom this seat can write to. `say` gives a problem, if there was one. */
  setUp(channels, say) {
    this.#lines.replaceChildren();
    if (JSON.stringify(channels) === JSON.stringify(this.#channels)) return;
    this.#channels = channels;
    const to = select(channels, "", { "aria-label": t("To whom"), hidden: Object.keys(channels).length < 2 });
    const text = html("input", {
      maxlength: 500,
      required: true,
      autocomplete: "off",
      enterkeyhint: "send",
      "aria-label": t("Message"),
      placeholder: t("Message"),
    });
    const onsubmit = async (event) => {
      event.preventDefault();
      const words = text.value;
      text.value = "";
      if (await say(words, to.value)) text.value ||= words;
    };
    setChildren(
      this,
      this.#lines,
      html("form", { onsubmit }, to, text, html("button", { "aria-label": t("Send") }, "➤")),
    );
    new ResizeObserver(() => this.#lines.scrollTo(0, this.#lines.scrollHeight)).observe(this);
  }

  add(lines) {
    for (const { kind, to, side, from, text } of lines) {
      const whom = kind === "say" && to !== "table" && html("small", {}, ` (${this.#channels[to]})`);
      this.#lines.append(
        html(
          "p",
          { "data-kind": kind, "data-side": side },
          from && [html("strong", {}, html("bdi", {}, from)), whom, ": "],
          html("bdi", {}, text),
        ),
      );
    }
    this.#lines.scrollTo(0, this.#lines.scrollHeight);
  }
}

customElements.define("chat-panel", ChatPanel);
