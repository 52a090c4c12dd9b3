// The answer that the player is putting together. What is legal comes from the offers and the server's previews.

import { isRoof, sameSquare } from "../map/squares.js";

/** What the player was after when they took a remedy. The next plan begins with it. */
let intended = null;

export class Plan {
  #previews = 0;

  constructor(decision, { send, onChange }) {
    Object.assign(this, { decision, send, onChange });
    const resumed = decision.offers.find(({ answer }) => JSON.stringify(answer) === intended);
    intended = null;
    this.reset();
    if (resumed) this.select(resumed);
  }

  /** Back to what a tap on the board most likely means: moving, or the one thing that needs aiming. */
  reset() {
    const aimed = this.decision.offers.filter((offer) => offer.aim && !offer.refusal);
    const isTurn = this.decision.topic === "turn";
    this.usual = (isTurn ? aimed.find((offer) => offer.answer.do === "move") : aimed[0]) ?? null;
    this.select(this.usual);
  }

  select(offer, picks = []) {
    const choices = offer?.aim?.choices ?? [];
    const kept = picks.filter((pick) => choices.some((choice) => choice === pick || sameSquare(choice, pick)));
    this.offer = offer;
    this.#setPicks(!kept.length && choices.length === 1 && offer !== this.usual ? choices : kept);
  }

  get untouched() {
    return this.offer === this.usual && !this.picks.length;
  }

  get isMove() {
    return this.offer?.answer.do === "move";
  }

  get answer() {
    const { offer, picks } = this;
    if (!offer || offer.refusal || (offer.aim && !picks.length)) return null;
    return offer.aim
      ? { ...offer.answer, [offer.aim.field]: offer.aim.field === "targets" ? picks : picks[0] }
      : offer.answer;
  }

  get ready() {
    return Boolean(this.answer && this.preview && !this.preview.refusal && !this.sent);
  }

  /** Picking the same single thing again confirms it, unless there is a warning to read. */
  pick(choice) {
    const { most, repeats } = this.offer.aim;
    const again = this.picks.some((pick) => pick === choice || sameSquare(pick, choice));
    if (most === 1 && again) {
      if (!this.preview?.warnings?.length) this.confirm();
    } else if (again && !repeats) this.#setPicks(this.picks.filter((pick) => pick !== choice));
    else this.#setPicks([...this.picks, choice].slice(-most));
  }

  /** Whether a tap on the board meant something for the plan. */
  tap({ squares, portal, onPortal }, figures) {
    const ids = [...figures.map((figure) => figure.id), portal];
    const among = (offer) => ids.find((id) => offer.aim?.choices.includes(id));
    const moving = this.offer === this.usual;
    const shortcut = (group) => this.decision.offers.find((offer) => offer.group === group && among(offer));
    const implied = moving && ((onPortal && shortcut("door")) || shortcut("attack"));
    const squareIn = (offer) =>
      squares.find((square) => offer?.aim?.choices.some((choice) => sameSquare(choice, square)));
    const otherWay = moving && this.decision.offers.find((offer) => offer.group === "move" && squareIn(offer));
    if (this.offer?.aim && among(this.offer)) this.pick(among(this.offer));
    else if (implied) this.select(implied, [among(implied)]);
    else if (squareIn(this.offer)) this.pick(squareIn(this.offer));
    else if (otherWay) this.select(otherWay, [squareIn(otherWay)]);
    // A door is thin, so a tap that lands behind it means it too.
    else if (moving && shortcut("door")) this.select(shortcut("door"), [portal]);
    else return false;
    return true;
  }

  confirm() {
    if (this.ready) this.submit(this.answer);
  }

  remedy(other) {
    intended = JSON.stringify(this.offer.answer);
    this.submit(other.answer);
  }

  async submit(answer) {
    if (this.sent) return;
    this.sent = true;
    this.onChange(this);
    const reply = await this.send({ type: "answer", number: this.decision.number, answer });
    if (reply.type === "accepted") return;
    this.sent = false;
    this.preview = { refusal: reply.reason };
    this.onChange(this);
  }

  /** Whether the plan is about the roofs, the ground, or (undefined) neither in particular. */
  get onRoofs() {
    if (this.offer?.aim?.field !== "square" || this.untouched) return undefined;
    return this.picks.length
      ? isRoof(this.picks[0])
      : this.offer.group === "move"
        ? this.offer.aim.choices.some(isRoof)
        : undefined;
  }

  get marks() {
    const { field, choices } = this.offer?.aim ?? {};
    const onSquares = field === "square";
    const { path, area, threats, affected = [] } = this.preview ?? {};
    return {
      squares: onSquares ? choices : [],
      targets: onSquares ? [] : choices,
      cursor: onSquares ? this.picks[0] : null,
      picked: onSquares ? affected : [...this.picks, ...affected],
      from: this.decision.creature,
      path,
      area,
      threats,
    };
  }

  async #setPicks(picks) {
    const asked = ++this.#previews;
    Object.assign(this, { picks, preview: null });
    this.onChange(this);
    if (!this.answer) return;
    const reply = await this.send({ type: "preview", number: this.decision.number, answer: this.answer });
    if (asked !== this.#previews) return;
    this.preview = reply.type === "preview" ? reply : { refusal: reply.reason };
    this.onChange(this);
  }
}
