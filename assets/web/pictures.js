// The elements that show a Drawing: a view of the arena, or a piece of a panel.
"use strict";

const MAX_PIXEL_RATIO = 2;
const FINGER = 22; // pixels: the least distance within which a click is on an effect

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [className] @param {(string | Node)[]} children
 */
function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** One that the template has. @param {ParentNode} root @param {string} selector */
function find(root, selector) {
  const found = root.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} name */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

class Picture {
  /** @param {Drawing} drawing @param {Run} run @param {Art} art @param {string} className */
  constructor(drawing, run, art, className) {
    this.run = run;
    this.art = art;
    this.size = drawing.size;
    this.frames = new Frames(drawing);
    this.context = newContext(1, 1);
    this.element = element("div", className, this.context.canvas);
    this.element.style.setProperty("--width", `${drawing.size[0]}`);
    this.element.style.setProperty("--height", `${drawing.size[1]}`);
  }

  /** Clear it, with a pixel for each of the screen's. */
  begin() {
    const { context } = this, { canvas } = context;
    const width = Math.round(canvas.clientWidth * Math.min(devicePixelRatio, MAX_PIXEL_RATIO)) || 1;
    const height = Math.ceil((width * this.size[1]) / this.size[0]);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = width / this.size[0] / FINE;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, width / scale, height / scale);
    context.imageSmoothingQuality = "medium";
    return context;
  }
}

/** @typedef {{name: string, choice: Choice, ends: number[], radius: number}} Effect  In the view's lengths. */

class View extends Picture {
  /** @param {Drawing} drawing @param {Run} run @param {Art} art */
  constructor(drawing, run, art) {
    super(drawing, run, art, "view");
    this.scene = new ScenePainter(run, art);
    /** @type {Effect[]} Those on show. */
    this.effects = [];
    this.element.role = "img";
    this.element.ariaLabel = `The arena, as ${drawing.label.toLowerCase()} has it`;
    this.ink = themeColour("ink");
    this.yellow = themeColour("selected");
  }

  /** @param {number} time @param {Choice | null} chosen  Its effects are ringed. @param {boolean} paused */
  show(time, chosen, paused) {
    const context = this.begin(), calls = this.frames.at(time);
    const camera = this.scene.paint(context, calls, this.size);
    paintCalls(context, calls, this.run, this.art);
    this.effects = !camera ? [] : calls.filter((call) => call[0] === Kind.EFFECT).map((call) => {
      const [name, packet, segment] = this.run.looks[call[1]];
      const ends = call.slice(2, 6).map((at, index) => (at - (index % 2 ? camera.top : camera.left)) * camera.zoom);
      return { name, choice: [packet, segment], ends, radius: call[6] * camera.zoom };
    });
    for (const effect of this.effects) {
      const caused = `${effect.choice}` === `${chosen}`;
      if (caused || paused) this.ring(effect, caused);
    }
  }

  /** A dashed ring shows that an effect can be clicked. @param {Effect} effect @param {boolean} solid */
  ring({ ends: [x, y, endX, endY], radius }, solid) {
    const { context } = this, way = Math.atan2(endY - y, endX - x);
    context.save();
    context.beginPath();
    context.arc(endX, endY, radius, way - Math.PI / 2, way + Math.PI / 2);
    context.arc(x, y, radius, way + Math.PI / 2, way + (3 * Math.PI) / 2);
    context.closePath();
    context.setLineDash(solid ? [] : [6 * FINE, 6 * FINE]);
    finishShape(context, this.yellow, ALPHA_STEPS * (solid ? 1 : 0.7), (solid ? 3 : 1.5) * FINE);
    context.restore();
  }

  /** Of the effects under the pointer, the nearest for its size. @param {MouseEvent} event */
  effectAt(event) {
    const box = this.context.canvas.getBoundingClientRect(), scale = (this.size[0] * FINE) / box.width;
    const x = (event.clientX - box.left) * scale, y = (event.clientY - box.top) * scale;
    /** @param {Effect} effect */
    const radii = ({ ends: [x1, y1, x2, y2], radius }) => {
      const dx = x2 - x1, dy = y2 - y1;
      const along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      return Math.hypot(x1 + dx * along - x, y1 + dy * along - y) / Math.max(radius, FINGER * scale);
    };
    return this.effects.filter((each) => radii(each) <= 1).sort((a, b) => radii(a) - radii(b)).at(0);
  }
}

/** Its shapes are on a canvas, and its text is the page's own, which can be selected or read out. */
class PanelPiece extends Picture {
  /** @param {Drawing} drawing @param {Run} run @param {Art} art */
  constructor(drawing, run, art) {
    super(drawing, run, art, "piece");
    this.words = element("div", "piece-words");
    this.element.append(this.words);
    this.written = "";
  }

  /** @param {number} time */
  show(time) {
    const calls = this.frames.at(Math.ceil(time)), texts = calls.filter((call) => call[0] === Kind.TEXT);
    paintCalls(this.begin(), calls.filter((call) => call[0] !== Kind.TEXT), this.run, this.art);
    if (this.written !== `${texts}`) this.words.replaceChildren(...texts.map((call) => this.text(call)));
    this.written = `${texts}`;
  }

  /** @param {Call} call */
  text([, look, x, y, size, alpha]) {
    /** @type {TextLook} */
    const [runs, font, align] = this.run.looks[look];
    const line = element("p", ["", "bold", "mono"][font], ...runs.map(([colour, text]) => {
      const span = element("span", "", text);
      span.style.color = colour;
      return span;
    }));
    /** @param {number} length */
    const share = (length) => `${(100 * length) / FINE / this.size[0]}cqw`;
    Object.assign(line.style, { left: share(x), top: share(y), fontSize: share(size) });
    Object.assign(line.style, { translate: `${-100 * align}% -50%`, opacity: alpha / ALPHA_STEPS });
    return line;
  }
}
