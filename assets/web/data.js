// The data that engine/xray/export/page writes, and how it is unpacked. Times are in ticks.
"use strict";

/**
 * @typedef {object} Drawing  A view or a piece of a panel, in every frame.
 * @property {string} label
 * @property {[number, number]} size  In units.
 * @property {(number | number[])[][]} tracks  For each of a call's numbers: its first value, and
 *   then its steps from frame to frame.
 * @property {(number | [number, number])[][]} frames  The tracks to draw, in order: -1 for the
 *   next new one, or the start and the length of a run of the last frame's.
 *
 * @typedef {object} Segment
 * @property {string} kind
 * @property {string} title
 * @property {number} size
 * @property {[string, number, string][]} fields  Each one's name, size and value.
 *
 * @typedef {object} Packet
 * @property {number} sent
 * @property {number} read  When it arrives, unless it is lost.
 * @property {[string, string]} summaries  While it crosses, and afterwards.
 * @property {string} bytes  In hexadecimal.
 * @property {boolean} up  It goes to the server, or to peer 1.
 * @property {boolean} lost
 * @property {boolean} notable
 * @property {boolean} repair
 * @property {[string, string, number]} tags  In flight; once lost; and their priority.
 * @property {number} main  The index of its most interesting segment.
 * @property {Segment[]} segments
 *
 * @typedef {[packet: number, segment: number]} Choice
 * @typedef {{label: string, value: string, met: boolean | null}} Reading
 *
 * @typedef {object} Run
 * @property {number} frames
 * @property {number} speed
 * @property {any[]} looks  `Kind` in canvas.py says what each kind of call has here.
 * @property {Drawing[]} views
 * @property {Drawing[]} panel
 * @property {Record<string, string>} colours  By the kind of segment.
 * @property {Packet[]} packets
 * @property {number[]} link  The packets that cross the link that is shown.
 * @property {[number, string][]} marks
 * @property {[number, Choice | null][]} selected  Each with the frame that it holds from.
 * @property {boolean} opensPackets  Whether what is selected is shown byte by byte.
 * @property {[number, string[][]][]} ends
 * @property {[number, Reading[]][]} readings
 *
 * @typedef {object} Lighting
 * @property {number} nodeSpacing
 * @property {number[]} outOfSight
 * @property {number} intoWall
 * @property {number} strength
 * @property {number} graze
 * @property {number[][]} beamLayers
 *
 * @typedef {object} PackedArt
 * @property {{number: number, width: number, height: number, svg?: string, png?: string}[]} sprites
 * @property {{size: number[], area: number[], edges: number[][], picture: string,
 *   floorLight: string, topLight: string}[]} maps
 * @property {Lighting} lighting
 *
 * @typedef {object} MapArt
 * @property {number[]} size
 * @property {number[]} area
 * @property {number[][]} edges
 * @property {HTMLImageElement} picture
 * @property {HTMLImageElement} floorLight
 * @property {HTMLImageElement} topLight
 *
 * @typedef {{sprites: HTMLCanvasElement[], maps: MapArt[], lighting: Lighting}} Art
 * @typedef {number[]} Call  Its kind, its look, x, y, and whatever else that kind has.
 */

// These match tracks.py and canvas.py.
const FINE = 4, ALPHA_STEPS = 50, ZOOM_STEPS = 4096, TIME_STEPS = 600, TICK_RATE = 60;
const Kind = Object.freeze({
  CLIP: 0, BOX: 1, GRADIENT: 2, IMAGE: 3, TEXT: 4, LINE: 5, POLYGON: 6, CIRCLE: 7,
  SCENE: 8, EYE: 9, SPRITE: 10, GLOW: 11, LIGHT: 12, BEAM: 13, OCCLUDER: 14, BURST: 15, EFFECT: 16,
});
const ANGLE = 6; // its place in the call of an image, a sprite or a glow
const SPRITE_DETAIL = 3, MAX_SPRITE = 384; // pixels to each of a file's, and across
const JUMP = 6 * FINE;

/** @type {Map<string, string>} */
const received = new Map();

/** Each script of data calls this. @param {string} name @param {string} packed */
function receive(name, packed) {
  received.set(name, packed);
}

/**
 * Data that the page lacks comes by a script tag, since a page on file:// may not fetch.
 * @param {string} name
 * @returns {Promise<any>}
 */
async function loadData(name) {
  if (!received.has(name)) {
    await new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `data/${name}.js`;
      script.onload = resolve;
      script.onerror = () => reject(new Error(`data/${name}.js could not be loaded`));
      document.head.append(script);
    });
  }
  const bytes = Uint8Array.from(atob(received.get(name) ?? ""), (each) => each.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @param {string} name @returns {Promise<Art>} */
async function loadArt(name) {
  /** @type {PackedArt} */
  const packed = await loadData(name);
  /** @type {HTMLCanvasElement[]} */
  const sprites = [];
  const drawn = packed.sprites.map(async ({ number, width, height, svg, png }) => {
    const scale = Math.min(SPRITE_DETAIL, MAX_SPRITE / width);
    const context = newContext(width * scale, height * scale);
    sprites[number] = context.canvas;
    const source = svg ? svgAddress(svg) : `data:image/png;base64,${png}`;
    // A mod's file may be one that the game can draw and a browser cannot.
    const image = await loadImage(source).catch(() => null);
    if (image) context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  });
  const maps = packed.maps.map(async (each) => ({
    ...each,
    picture: await loadImage(`data:image/webp;base64,${each.picture}`),
    floorLight: await loadImage(`data:image/png;base64,${each.floorLight}`),
    topLight: await loadImage(`data:image/png;base64,${each.topLight}`),
  }));
  await Promise.all([...drawn, ...FONTS.map((font) => document.fonts.load(font(10)))]);
  return { sprites, maps: await Promise.all(maps), lighting: packed.lighting };
}

/** The game needs no namespace in an SVG, but a browser does. @param {string} svg */
function svgAddress(svg) {
  const namespace = '<svg xmlns="http://www.w3.org/2000/svg"';
  const whole = /\sxmlns\s*=/.test(svg) ? svg : svg.replace("<svg", namespace);
  return `data:image/svg+xml,${encodeURIComponent(whole)}`;
}

/** @param {string} source @returns {Promise<HTMLImageElement>} */
function loadImage(source) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("a picture could not be read"));
    image.src = source;
  });
}

/** @param {number} width @param {number} height @param {boolean} [willReadFrequently] */
function newContext(width, height, willReadFrequently = false) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width);
  canvas.height = Math.ceil(height);
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently }));
}

/**
 * The value that a list of changes has in a frame.
 * @template T
 * @param {[number, T][]} changes
 * @param {number} frame
 */
function valueAt(changes, frame) {
  return (changes.findLast(([from]) => from <= frame) ?? changes[0])[1];
}

/** A drawing's calls at any time, be it between two frames. */
class Frames {
  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.tracks = drawing.tracks.map((columns) => columns.map((steps) => {
      let value = 0;
      return typeof steps === "number" ? [steps] : steps.map((step) => (value += step));
    }));
    /** @type {number[]} The frame in which each track begins. */
    const starts = [];
    this.starts = starts;
    /** @type {number[]} */
    let last = [];
    this.frames = drawing.frames.map((edit, frame) => (last = edit.flatMap((run) =>
      typeof run === "number" ? starts.push(frame) - 1 : last.slice(run[0], run[0] + run[1]))));
  }

  /** As in the game, a tick's things are shown from just after the tick before. @param {number} time */
  at(time) {
    const frame = Math.ceil(time);
    return this.frames[frame].map((track) => {
      const age = frame - this.starts[track], call = this.call(track, age);
      return age && time < frame ? this.blended(track, age, call, frame - time) : call;
    });
  }

  /** @param {number} track @param {number} age @returns {Call} */
  call(track, age) {
    return this.tracks[track].map((values) => values[Math.max(0, Math.min(age, values.length - 1))]);
  }

  /**
   * What jumps from rest to rest is left to jump, as a client that does not interpolate shows it.
   * @param {number} track @param {number} age @param {Call} call @param {number} back
   */
  blended(track, age, call, back) {
    const before = this.call(track, age - 1);
    /** @param {Call} a @param {Call} b */
    const gap = (a, b) => Math.abs(a[2] - b[2]) + Math.abs(a[3] - b[3]);
    const far = age > 1 && gap(before, call) > JUMP;
    if (far && !gap(this.call(track, age - 2), before) && !gap(call, this.call(track, age + 1))) {
      return call;
    }
    if (call[0] === Kind.IMAGE || call[0] === Kind.SPRITE || call[0] === Kind.GLOW) {
      before[ANGLE] += 360 * Math.round((call[ANGLE] - before[ANGLE]) / 360);
    }
    return call.map((value, index) => (index < 2 ? value : value + (before[index] - value) * back));
  }
}
