// The map, on which a tap places or removes an NPC or a treasure.

import { Camera } from "../camera.js";
import { html, portrait, setChildren, svg } from "../dom.js";
import { drawSetting, drawTreasures } from "../picture.js";
import { drawCoordinates, sprite } from "../scenery.js";
import { squareName } from "../squares.js";
import { t } from "../words.js";
import { button, checkbox, icon, redraw } from "./controls.js";

const TREASURE = "treasure";
const FINGER_PIXELS = 30;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
    setChildren(
      this.#pieces,
      drawTreasures(treasures),
      draft.npcs.map(({ monster }, index) => drawNpc(monster, check.npcs[index])),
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
    const { choices, check } = this.editor;
    const names = { [TREASURE]: t("Treasure"), ...choices.monsters };
    const tool = ([kind, name]) => {
      const pick = () => {
        this.#tool = kind;
        this.#showTools();
      };
      const symbol = kind === TREASURE ? icon("chest") : portrait({ kind, side: "npcs" });
      return button(symbol, pick, { "aria-pressed": String(kind === this.#tool), "aria-label": name, title: name });
    };
    const setRoof = (checked) => {
      this.#onRoof = checked;
    };
    redraw(this.root.querySelector("#tools"), [
      Object.entries(names).map(tool),
      check.picture.board.roofs.length > 0 && checkbox(t("On roofs"), this.#onRoof, setRoof),
    ]);
    const hint = t("Tap a square to place it, or a piece to remove it.");
    setChildren(this.root.querySelector("#hint"), html("strong", {}, `${names[this.#tool]}: `), hint);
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
      for (const pieces of [draft.npcs, draft.treasures]) {
        const index = pieces.findIndex((piece) => piece.at.replace("^", "") === name);
        if (index >= 0) return void pieces.splice(index, 1);
      }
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

const drawNpc = (monster, [x, y]) =>
  svg("g", { class: "npc", "data-side": "npcs" }, [
    svg("circle", { class: "disc", cx: x + 0.5, cy: y + 0.5, r: 0.46 }),
    sprite(monster, [x, y], 0.6, { class: "emblem" }),
  ]);

const drawRoofMark = ([x, y]) => svg("path", { class: "roof-mark", d: `M${x} ${y + 0.15}l.5-.35l.5.35` });
