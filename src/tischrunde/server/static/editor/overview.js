// A large map in flat colours, on a canvas behind the svg. In full detail, all of it would take seconds to paint.

import { html } from "../dom.js";
import { base } from "../words.js";
import { sizeOf } from "./areas.js";

const PIXELS = 8;
const COLOURS = {
  ".": "#7fa659",
  ":": "#cdb687",
  ",": "#a39d92",
  _: "#c49c66",
  "/": "#c9c2b4",
  "=": "#9a7a3c",
  "~": "#5b9bc4",
  "!": "#d8451a",
  "@": "#ffa21f",
  "*": "#548c45",
  x: "#a8743a",
  "%": "#7d776c",
  m: "#86582f",
  o: "#4b7590",
  t: "#2c5c2b",
  i: "#e4dbc6",
  "#": "#3d3531",
};
const PLAIN = ".:,_";
const SHADES = { dim: "#2c226040", dark: "#140f3090" };

export class Overview {
  #canvas = html("canvas", { class: "overview", hidden: true });
  #picture = new Image();
  #sketch = null;

  constructor(map) {
    this.map = map;
    map.before(this.#canvas);
    this.#picture.addEventListener("load", () => this.#sketch && this.#paint());
  }

  /** Null hides it. */
  show(sketch) {
    if (sketch === this.#sketch) return;
    this.#sketch = sketch;
    this.#canvas.hidden = !sketch;
    if (!sketch) return;
    const address = sketch.picture && `${base}/map-pictures/${sketch.picture}`;
    if (address && this.#picture.getAttribute("src") !== address) this.#picture.src = address;
    this.#paint();
    this.follow();
  }

  follow() {
    if (!this.#sketch) return;
    const { x, y, width } = this.map.viewBox.baseVal;
    const scale = this.map.parentElement.clientWidth / width;
    this.#canvas.style.transform = `translate(${-x * scale}px, ${-y * scale}px) scale(${scale / PIXELS})`;
  }

  #paint() {
    const { terrain, heights, light, lights, roofs, walls, portals, picture } = this.#sketch;
    const [width, height] = sizeOf(this.#sketch);
    const pen = Object.assign(this.#canvas, { width: width * PIXELS, height: height * PIXELS }).getContext("2d");
    pen.scale(PIXELS, PIXELS);
    const fill = (colour, x, y, across = 1, down = 1) =>
      colour && Object.assign(pen, { fillStyle: colour }).fillRect(x, y, across, down);
    const fillRuns = (rows, colourOf) => {
      for (const [y, row] of rows.entries()) {
        for (const run of row.matchAll(/(.)\1*/g)) fill(colourOf(run[1]), run.index, y, run[0].length);
      }
    };
    if (picture && this.#picture.complete && this.#picture.naturalWidth)
      pen.drawImage(this.#picture, 0, 0, width, height);
    fillRuns(terrain, (symbol) => (picture ? !PLAIN.includes(symbol) && `${COLOURS[symbol]}80` : COLOURS[symbol]));
    fillRuns(heights, (digit) => digit > 0 && `rgb(255 246 216 / ${0.1 + digit * 0.06})`);
    fill(SHADES[light], 0, 0, width, height);
    for (const { area, level } of lights)
      for (const [x, y] of level === light ? [] : area) fill(SHADES[level] ?? "#fff6d830", x, y);
    for (const { area } of roofs) for (const [x, y] of area) fill("#b5502a50", x, y);
    const stroke = (lineWidth, parts, colourOf) => {
      Object.assign(pen, { lineWidth, lineCap: "square" });
      let colour = null;
      for (const part of parts) {
        if (colourOf(part) !== colour) pen.strokeStyle = colour = colourOf(part);
        pen.beginPath();
        pen.moveTo(...part.line[0]);
        pen.lineTo(...part.line[1]);
        pen.stroke();
      }
    };
    stroke(0.25, walls, (wall) => (wall.height ? "#efe6d0" : "#2b2118"));
    stroke(0.35, portals, ({ kind }) => (kind === "window" ? "#3fc0d4" : "#e8822a"));
  }
}
