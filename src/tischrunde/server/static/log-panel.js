import { html } from "./dom.js";

export class LogPanel extends HTMLElement {
  /** It follows new lines unless the reader has scrolled up. */
  add(events) {
    const following = this.scrollHeight - this.scrollTop - this.clientHeight < 60;
    for (const { kind, text, detail, who } of events) {
      if (text)
        this.append(
          html("p", { "data-kind": kind, "data-side": who?.side }, text, detail && html("small", {}, detail)),
        );
    }
    if (following) this.scrollToEnd();
  }

  scrollToEnd() {
    this.scrollTop = this.scrollHeight;
  }
}

customElements.define("log-panel", LogPanel);
