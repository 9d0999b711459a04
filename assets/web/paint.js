// Makes the drawing calls that canvas.py kept. The context's unit is theirs: 1 / FINE of ui's.
"use strict";

/** @type {((size: number) => string)[]} In the order of the game's `Font`. */
const FONTS = [
  (size) => `400 ${size}px "Arena Sans", sans-serif`,
  (size) => `700 ${size}px "Arena Sans", sans-serif`,
  (size) => `400 ${size}px "Arena Mono", monospace`,
];
const HALF_CAPITAL = 0.33; // of an em
const RIM = "rgb(4 6 10 / 0.8)";

/** @typedef {[runs: [string, string][], font: number, align: number, shadow: boolean]} TextLook */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Call[]} calls
 * @param {Run} run
 * @param {Art} art
 */
function paintCalls(context, calls, run, art) {
  context.lineJoin = "round";
  context.save();
  for (const [kind, number, ...values] of calls) {
    const look = run.looks[number];
    if (kind === Kind.CLIP) {
      context.restore();
      context.save();
      context.beginPath();
      context.rect(values[0], values[1], values[2], values[3]);
      context.clip();
    } else if (kind === Kind.IMAGE) {
      paintSprite(context, art.sprites[number], values);
    } else {
      PAINTERS[kind]?.(context, look, values);
    }
  }
  context.restore();
}

/** @type {Record<number, (context: CanvasRenderingContext2D, look: any, values: number[]) => void>} */
const PAINTERS = {
  [Kind.BOX](context, colour, [x, y, width, height, alpha, radius, rim]) {
    context.beginPath();
    context.roundRect(x + rim / 2, y + rim / 2, width - rim, height - rim, Math.max(0, radius - rim / 2));
    finishShape(context, colour, alpha, rim);
  },
  [Kind.GRADIENT](context, [colour, vertical], [x, y, width, height, ...alphas]) {
    const fade = context.createLinearGradient(x, y, vertical ? x : x + width, vertical ? y + height : y);
    alphas.forEach((alpha, end) => {
      fade.addColorStop(end, colour + Math.round((255 * alpha) / ALPHA_STEPS).toString(16).padStart(2, "0"));
    });
    context.globalAlpha = 1;
    context.fillStyle = fade;
    context.fillRect(x, y, width, height);
  },
  [Kind.TEXT](context, look, [x, y, size, alpha]) {
    /** @type {TextLook} */
    const [runs, font, align, shadow] = look;
    context.font = FONTS[font](size);
    context.globalAlpha = alpha / ALPHA_STEPS;
    context.strokeStyle = RIM;
    context.lineWidth = size / 8;
    const widths = runs.map(([, text]) => context.measureText(text).width);
    x -= align * widths.reduce((sum, width) => sum + width, 0);
    runs.forEach(([colour, text], index) => {
      if (shadow) context.strokeText(text, x, y + size * HALF_CAPITAL);
      context.fillStyle = colour;
      context.fillText(text, x, y + size * HALF_CAPITAL);
      x += widths[index];
    });
  },
  [Kind.LINE](context, colour, values) {
    const [width, alpha] = values.slice(-2);
    tracePoints(context, values.slice(0, -2));
    finishShape(context, colour, alpha, Math.max(1, width));
  },
  [Kind.POLYGON](context, colour, values) {
    tracePoints(context, values.slice(0, -1));
    finishShape(context, colour, values[values.length - 1], 0);
  },
  [Kind.CIRCLE](context, colour, [x, y, radius, alpha, rim]) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    finishShape(context, colour, alpha, rim);
  },
};

/** @param {CanvasRenderingContext2D} context @param {number[]} points x and y by turns. */
function tracePoints(context, points) {
  context.beginPath();
  for (let index = 0; index < points.length; index += 2) context.lineTo(points[index], points[index + 1]);
}

/**
 * Stroke the path, or with no rim fill it.
 * @param {CanvasRenderingContext2D} context @param {string} colour @param {number} alpha @param {number} rim
 */
function finishShape(context, colour, alpha, rim) {
  context.globalAlpha = alpha / ALPHA_STEPS;
  context.fillStyle = context.strokeStyle = colour;
  context.lineWidth = rim;
  if (rim) context.stroke();
  else context.fill();
}

/** @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} sprite @param {number[]} values */
function paintSprite(context, sprite, [x, y, width, alpha, angle]) {
  if (alpha <= 0) return;
  const height = (width * sprite.height) / sprite.width;
  context.globalAlpha = Math.min(1, alpha / ALPHA_STEPS);
  if (!angle) {
    context.drawImage(sprite, x - width / 2, y - height / 2, width, height);
    return;
  }
  context.save();
  context.translate(x, y);
  context.rotate((angle * Math.PI) / 180);
  context.drawImage(sprite, -width / 2, -height / 2, width, height);
  context.restore();
}
