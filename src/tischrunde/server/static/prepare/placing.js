// The map, on which a tap places or removes an NPC or a treasure.

import { html, portrait, setChildren, svg } from "../dom.js";
import { button } from "../forms.js";
import { Camera } from "../map/camera.js";
import { drawNpc, drawRoofMark, drawSetting, drawTreasures } from "../map/picture.js";
import { drawCoordinates } from "../map/scenery.js";
import { ARROWS, squareName } from "../map/squares.js";
import { t } from "../words.js";
import { checkbox, icon } from "./controls.js";
import { refill } from "./redrawing.js";
import { monstersOf, pickMonster } from "./stock.js";

const TREASURE = Symbol("treasure");
const FINGER_PIXELS = 30;

export class Placing {
  #setting = svg("g");
  #pieces = svg("g");
  #cursor = svg("rect", { class: "cursor", width: 1, height: 1, x: 0, y: 0 });
  #tool = TREASURE;
  #onRoof = false;
  #drawn = "";
  #camera;

  constructor(editor, root) {
    Object.assign(this, { editor, root, map: root.querySelector("#map") });
    this.map.append(this.#setting, this.#pieces, this.#cursor);
    this.map.addEventListener("keydown", (event) => this.#press(event));
    root.querySelector("#zoom-in").addEventListener("click", () => this.#camera?.zoom(1.5));
    root.querySelector("#zoom-out").addEventListener("click", () => this.#camera?.zoom(1 / 1.5));
  }

  show() {
    const { draft, check } = this.editor;
    const { treasures, ...setting } = check.picture;
    if (JSON.stringify(setting) !== this.#drawn) {
      this.#drawn = JSON.stringify(setting);
      setChildren(this.#setting, drawSetting(setting), drawCoordinates(setting.board));
      this.#frame(setting.board);
    }
    const monsters = monstersOf(this.editor);
    setChildren(
      this.#pieces,
      drawTreasures(treasures),
      draft.npcs.map(({ monster }, index) => drawNpc(monsters[monster], check.npcs[index], check.spans[index])),
      [...treasures, ...check.npcs].filter((square) => square.length > 2).map(drawRoofMark),
    );
    this.#showTools();
  }

  #frame({ width, height }) {
    if (this.#camera?.width === width && this.#camera.height === height) return;
    this.#camera ??= new Camera(this.map, { width, height }, (point) => this.#touch(point));
    Object.assign(this.#camera, { width, height }).fit();
  }

  #showTools() {
    const { draft, check } = this.editor;
    const tools = { ...monstersOf(this.editor), [TREASURE]: { name: t("Treasure") } };
    if (!tools[this.#tool]) this.#tool = TREASURE;
    const atHand = [
      TREASURE,
      ...draft.npcs.map(({ monster }) => monster),
      ...Object.keys(check.suggestion),
      this.#tool,
    ];
    const take = (kind) => {
      this.#tool = kind;
      this.#showTools();
    };
    const tool = (kind) => {
      const { name, emblem } = tools[kind];
      const symbol = emblem ? portrait({ kind: emblem, side: "npcs" }) : icon("chest");
      const alike = atHand.some((other) => other !== kind && tools[other].emblem === emblem);
      const attributes = { "aria-pressed": String(kind === this.#tool), "aria-label": name, title: name };
      return button([symbol, alike && html("span", {}, name)], () => take(kind), attributes);
    };
    const other = t("Another kind of NPC");
    const setRoof = (checked) => {
      this.#onRoof = checked;
    };
    refill(this.root.querySelector("#tools"), [
      [...new Set(atHand)].map(tool),
      button("…", () => pickMonster(this.editor, take), { "aria-label": other, title: other }),
      check.picture.board.roofs.length > 0 && checkbox(t("On roofs"), this.#onRoof, setRoof),
    ]);
    const hint = t("Tap a square to place it, or a piece to remove it.");
    setChildren(this.root.querySelector("#hint"), html("strong", {}, `${tools[this.#tool].name}: `), hint);
  }

  /** A finger cannot hit a small square, so it first zooms in. */
  #touch(point) {
    const tooSmall = matchMedia("(pointer: coarse)").matches && this.#camera.scale < FINGER_PIXELS * 0.7;
    if (tooSmall) this.#camera.zoom(FINGER_PIXELS / this.#camera.scale, point);
    else this.#tap(point.map(Math.floor));
  }

  #tap([x, y]) {
    const { width, height, roofs } = this.editor.check.picture.board;
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const [name, tool] = [squareName([x, y]), this.#tool];
    const roofed = roofs.some(({ squares }) => squares.some((square) => square[0] === x && square[1] === y));
    const at = this.#onRoof && roofed ? `${name}^` : name;
    this.editor.change((draft) => {
      const { npcs, spans } = this.editor.check;
      const covers = ([left, top], span) => x >= left && x < left + span && y >= top && y < top + span;
      const large = npcs.findIndex((corner, index) => spans[index] > 1 && covers(corner, spans[index]));
      for (const pieces of [draft.npcs, draft.treasures]) {
        const index = pieces.findIndex((piece) => piece.at.replace("^", "") === name);
        if (index >= 0) return void pieces.splice(index, 1);
      }
      if (large >= 0) return void draft.npcs.splice(large, 1);
      return void (tool === TREASURE ? draft.treasures.push({ at }) : draft.npcs.push({ monster: tool, at }));
    });
  }

  #press(event) {
    const step = event.key === "Enter" ? [0, 0] : ARROWS[event.key];
    if (!step || !this.#camera) return;
    event.preventDefault();
    const limits = [this.#camera.width - 1, this.#camera.height - 1];
    const square = ["x", "y"].map((name, axis) => {
      const value = Math.min(Math.max(Number(this.#cursor.getAttribute(name)) + step[axis], 0), limits[axis]);
      this.#cursor.setAttribute(name, value);
      return value;
    });
    this.#camera.follow(square);
    if (event.key === "Enter") this.#tap(square);
  }
}
