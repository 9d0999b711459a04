// Paints a recorded Scene as the game's renderers do: the map, sprites and smoke, multiplied by
// the light; then glows, sparks and beams, which are added. Lengths are in 1 / FINE of a map unit.
"use strict";

const FAR = 4000 * FINE; // that a shadow reaches
const BEAM_PIECE = 12 * FINE; // a beam is seen or hidden in pieces of this length

/**
 * @typedef {{sprite: number, shines: boolean, alpha: number, fadeIn: number, from: number[],
 *   columns: number[][]}} Burst
 * @typedef {{left: number, top: number, width: number, height: number, zoom: number}} Camera
 */

class ScenePainter {
  /** @param {Run} run @param {Art} art */
  constructor(run, art) {
    this.run = run;
    this.art = art;
    // These have a pixel for each node of the light, which is stored at half strength.
    this.light = newContext(1, 1, true);
    this.spare = newContext(1, 1, true);
    this.node = art.lighting.nodeSpacing * FINE;
    this.corner = [0, 0]; // the node at their top left
    /** @type {ImageData | null} How well the eye sees each node. */
    this.sight = null;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Call[]} calls
   * @param {number[]} size  The view's, in units.
   * @returns {Camera | null}
   */
  paint(context, calls, size) {
    /** @param {number} kind */
    const all = (kind) => calls.filter((call) => call[0] === kind);
    const [scene] = all(Kind.SCENE);
    if (!scene) return null;
    const [, look, x, y, zoomSteps, time] = scene, [, number, shadows] = this.run.looks[look];
    const map = this.art.maps[number], zoom = zoomSteps / ZOOM_STEPS;
    const [width, height] = size.map((side) => (side * FINE) / zoom);
    const camera = { left: x - width / 2, top: y - height / 2, width, height, zoom };
    const edges = map.edges.map((edge) => edge.map((each) => each * FINE))
      .concat(all(Kind.OCCLUDER).map((call) => call.slice(2)));
    this.mixLight(map, camera, edges, all(Kind.LIGHT), all(Kind.EYE)[0], shadows);

    context.save();
    context.scale(zoom, zoom);
    context.translate(-camera.left, -camera.top);
    const [left, top, across, down] = map.area.map((each) => each * FINE);
    context.drawImage(map.picture, left, top, across, down);
    for (const call of all(Kind.SPRITE)) paintSprite(context, this.art.sprites[call[1]], call.slice(2));
    /** @type {Burst[]} */
    const bursts = all(Kind.BURST).map((call) => this.run.looks[call[1]]);
    for (const burst of bursts) if (!burst.shines) this.paintBurst(context, burst, time);
    this.applyLight(context);
    context.globalCompositeOperation = "lighter";
    for (const [, sprite, x, y, width, alpha, angle] of all(Kind.GLOW)) {
      paintSprite(context, this.art.sprites[sprite], [x, y, width, alpha * this.seen(x, y), angle]);
    }
    for (const burst of bursts) if (burst.shines) this.paintBurst(context, burst, time);
    for (const beam of all(Kind.BEAM)) this.paintBeam(context, beam);
    context.restore();
    return camera;
  }

  /**
   * @param {MapArt} map @param {Camera} camera @param {number[][]} edges
   * @param {Call[]} lights @param {Call | undefined} eye @param {boolean} shadows
   */
  mixLight(map, camera, edges, lights, eye, shadows) {
    const { light, spare, node } = this, { strength, graze, intoWall, outOfSight } = this.art.lighting;
    const [left, top] = (this.corner = [camera.left, camera.top].map((at) => Math.floor(at / node) - 1));
    const [width, height] = [camera.width, camera.height].map((side) => Math.ceil(side / node) + 4);
    for (const { canvas } of [light, spare]) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
    /** @param {GlobalCompositeOperation} operation @param {CanvasImageSource} image */
    const mix = (operation, image, x = 0, y = 0) => {
      light.globalCompositeOperation = operation;
      light.drawImage(image, x, y);
    };
    /** @param {string} colour */
    const clearSpare = (colour) => {
      spare.resetTransform();
      spare.fillStyle = colour;
      spare.fillRect(0, 0, width, height);
      spare.setTransform(1 / node, 0, 0, 1 / node, 0.5 - left, 0.5 - top);
    };
    clearSpare("#808080");
    mix("copy", spare.canvas);
    mix("source-over", map.floorLight, -left, -top);
    for (const [, , x, y, radius, ...colour] of lights) {
      clearSpare("#000");
      const glow = spare.createRadialGradient(x, y, 0, x, y, radius);
      for (let step = 0; step <= 8; step++) {
        const inside = 1 - step / 8, share = (inside * inside * (3 - 2 * inside) * strength) / 2;
        glow.addColorStop(step / 8, `rgb(${colour.map((each) => Math.round(each * share))})`);
      }
      spare.fillStyle = glow;
      spare.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      if (shadows) paintShadows(spare, x, y, radius, edges, "#000", -graze * FINE);
      mix("lighter", spare.canvas);
    }
    this.sight = null;
    if (eye) {
      clearSpare("#fff");
      const reach = camera.width + camera.height;
      paintShadows(spare, eye[2], eye[3], reach, edges, `rgb(${outOfSight})`, intoWall * FINE);
      this.sight = spare.getImageData(0, 0, width, height);
      light.save();
      light.beginPath();
      light.rect(-left, -top, map.floorLight.width, map.floorLight.height);
      light.clip();
      mix("multiply", spare.canvas);
      light.restore();
    }
    mix("source-over", map.topLight, -left, -top);
    soften(light, spare);
  }

  /** Multiplying can only darken, so the picture is then added to itself. @param {CanvasRenderingContext2D} context */
  applyLight(context) {
    const { canvas } = this.light, [left, top] = this.corner.map((each) => (each - 0.5) * this.node);
    context.save();
    context.globalAlpha = 1;
    context.globalCompositeOperation = "multiply";
    context.drawImage(canvas, left, top, canvas.width * this.node, canvas.height * this.node);
    context.resetTransform();
    context.globalCompositeOperation = "lighter";
    context.drawImage(context.canvas, 0, 0);
    context.restore();
  }

  /** How well the eye sees a point, from 0 to 1. @param {number} x @param {number} y */
  seen(x, y) {
    const { sight } = this, dark = this.art.lighting.outOfSight[0];
    if (!sight) return 1;
    const column = clamp(Math.round(x / this.node) - this.corner[0], 0, sight.width - 1);
    const row = clamp(Math.round(y / this.node) - this.corner[1], 0, sight.height - 1);
    return (sight.data[4 * (row * sight.width + column)] - dark) / (255 - dark);
  }

  /**
   * Each particle slows, grows and fades as `ThrownParticle` in engine/api/scene.py describes.
   * @param {CanvasRenderingContext2D} context @param {Burst} burst @param {number} time
   */
  paintBurst(context, { sprite, alpha, fadeIn, from, columns }, time) {
    const [xs, ys, dxs, dys, sizes, growths, births, lives] = columns;
    xs?.forEach((_, index) => {
      const left = Math.min(1, 1 - (time - from[2] - births[index]) / lives[index]);
      if (left <= 0) return;
      const x = (from[0] + xs[index] + dxs[index] * (1 - left ** 3)) * FINE;
      const y = (from[1] + ys[index] + dys[index] * (1 - left ** 3)) * FINE;
      const shown = alpha * left * Math.min(1, (1 - left) / fadeIn) * this.seen(x, y);
      const size = sizes[index] - growths[index] * left ** 2;
      paintSprite(context, this.art.sprites[sprite], [x, y, size, shown * ALPHA_STEPS, 0]);
    });
  }

  /** @param {CanvasRenderingContext2D} context @param {Call} beam */
  paintBeam(context, [, look, x, y, endX, endY, width, alpha]) {
    /** @type {number[]} */
    const colour = this.run.looks[look].slice(1);
    const pieces = Math.ceil(Math.hypot(endX - x, endY - y) / BEAM_PIECE) || 1;
    context.beginPath();
    for (let piece = 0, drawing = false; piece <= pieces; piece++) {
      const atX = x + ((endX - x) * piece) / pieces, atY = y + ((endY - y) * piece) / pieces;
      const seen = this.seen(atX, atY) > 0.25;
      if (seen && drawing) context.lineTo(atX, atY);
      else context.moveTo(atX, atY);
      drawing = seen;
    }
    let outer = 0; // the layers are added, so each brings only what it has over the last
    for (const [part, brightness, whiteness] of this.art.lighting.beamLayers) {
      const mixed = colour.map((each) => each + (255 - each) * whiteness);
      finishShape(context, `rgb(${mixed})`, alpha * (brightness - outer), Math.max(FINE, width * part));
      outer = brightness;
    }
  }
}

/**
 * Fill what walls hide from a point. With `inset` above 0, shadows start that far behind the edges
 * that face it. Otherwise they start at the edges that face away, which leaves a wall itself lit.
 * @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} reach
 * @param {number[][]} edges @param {string} colour @param {number} inset
 */
function paintShadows(context, x, y, reach, edges, colour, inset) {
  context.beginPath();
  for (const [x1, y1, x2, y2] of edges) {
    const inFront = ((x - x1) * (y2 - y1) + (y - y1) * (x1 - x2)) / Math.hypot(x2 - x1, y2 - y1);
    if (!(inset > 0 ? inFront > 0 : inFront < inset) || Math.abs(inFront) > reach) continue;
    const [from, to] = [Math.atan2(y1 - y, x1 - x), Math.atan2(y2 - y, x2 - x)];
    const between = Math.atan2(Math.sin(from) + Math.sin(to), Math.cos(from) + Math.cos(to));
    const start = Math.max(0, inset);
    context.moveTo(x1 + Math.cos(from) * start, y1 + Math.sin(from) * start);
    for (const way of [from, between, to]) context.lineTo(x + Math.cos(way) * FAR, y + Math.sin(way) * FAR);
    context.lineTo(x2 + Math.cos(to) * start, y2 + Math.sin(to) * start);
  }
  context.fillStyle = colour;
  context.fill();
}

/** Soften a picture, by drawing it between pixels. @param {CanvasRenderingContext2D} context @param {CanvasRenderingContext2D} spare */
function soften(context, spare) {
  spare.resetTransform();
  spare.drawImage(context.canvas, 0.5, 0.5);
  context.drawImage(spare.canvas, -0.5, -0.5);
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
