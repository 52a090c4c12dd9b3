// The seat's socket. It reconnects by itself, and the server then sends everything again.

import { language } from "./words.js";

export class Connection {
  #delay = 250;

  constructor({ onMessage, onLost }) {
    Object.assign(this, { onMessage, onLost });
    this.#open();
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  stop() {
    this.stopped = true;
    this.socket.close();
  }

  #open() {
    const scheme = location.protocol === "https:" ? "wss:" : "ws:";
    this.socket = new WebSocket(`${scheme}//${location.host}${location.pathname}/socket?lang=${language}`);
    this.socket.addEventListener("message", ({ data }) => {
      this.#delay = 250;
      this.onMessage(JSON.parse(data));
    });
    this.socket.addEventListener("close", () => {
      if (this.stopped) return;
      this.onLost();
      setTimeout(() => this.#open(), this.#delay);
      this.#delay = Math.min(this.#delay * 2, 4000);
    });
  }
}
