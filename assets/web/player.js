// Plays a run: its views, its link and its panels, under one clock.
"use strict";

const SPEEDS = [1, 0.5, 0.25, 0.1];
const MAX_FRAME = 100; // ms: after a stall it slows down rather than skips
const EFFECT_AGE = 6; // ticks into an effect at which it is shown, when it is sought
const VIEW_GAP = 8, LEAST_HEIGHT = 300, NARROW = 600; // pixels. The first and last are player.css's too.
const WORTH_A_COLUMN = 1.35; // times as large as in a row
const STILL = matchMedia("(prefers-reduced-motion: reduce)"); // then nothing plays until it is asked to

class Player {
  /** @param {HTMLElement} root  As player.html has it. */
  constructor(root) {
    this.root = root;
    this.bar = /** @type {HTMLInputElement} */ (find(root, ".scrub input"));
    this.speeds = /** @type {HTMLSelectElement} */ (find(root, ".speed"));
    /** @type {Run | null} */
    this.run = null;
    /** @type {View[]} */
    this.views = [];
    /** @type {PanelPiece[]} */
    this.pieces = [];
    /** @type {Link | null} */
    this.link = null;
    /** @type {{choice: Choice, effect: string} | null} What the reader has clicked. */
    this.clicked = null;
    /** @type {Record<string, unknown>} What the parts that seldom change were last filled with. */
    this.filled = {};
    this.time = 0;
    this.playing = false;
    this.request = 0;
    this.loads = 0;
    this.failed = false;
    /** @type {(time: number, ended: boolean) => void} */
    this.onShow = () => {};
    this.listen();
    addEventListener("resize", () => this.fit());
  }

  get end() {
    return this.run ? this.run.frames - 1 : 0;
  }

  /** @returns {Choice | null} */
  get chosen() {
    return this.clicked?.choice ?? (this.run && valueAt(this.run.selected, Math.ceil(this.time)));
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      play: () => (this.playing ? this.pause() : this.play()),
      back: () => this.seek(Math.ceil(this.time) - 1),
      on: () => this.seek(Math.floor(this.time) + 1),
      older: () => this.browse(-1),
      newer: () => this.browse(1),
      effect: () => this.nextEffect(),
    };
    for (const [name, action] of Object.entries(actions)) find(this.root, `[name=${name}]`).onclick = action;
    this.bar.oninput = () => this.seek(this.bar.valueAsNumber);
    /** @type {Record<string, string>} */
    const keys = { " ": "play", ArrowLeft: "back", ArrowRight: "on" };
    document.addEventListener("keydown", (event) => {
      const { target, key } = event, modified = event.ctrlKey || event.metaKey || event.altKey;
      const own = key === " " ? "button, select, summary, [type=radio]" : "input, select, .table";
      if (!(key in keys) || modified || (target instanceof Element && target.closest(own))) return;
      event.preventDefault();
      actions[keys[key]]();
    });
  }

  /**
   * Show a run's first frame. It resolves to false if that failed, or another was asked for meanwhile.
   * @param {string} name @param {Promise<Art>} loadingArt
   */
  async load(name, loadingArt) {
    const ticket = ++this.loads, status = find(this.root, ".status");
    this.failed = false;
    this.run = null; // the last run stays on show, but can no longer be played
    this.pause();
    this.root.ariaBusy = "true";
    try {
      const [run, art] = await Promise.all([loadData(name), loadingArt]);
      if (ticket !== this.loads) return false;
      this.start(run, art);
      status.textContent = "";
      return true;
    } catch (error) {
      if (ticket !== this.loads) return false;
      this.failed = true;
      this.root.classList.remove("loaded");
      status.textContent = `The recording cannot be played: ${error instanceof Error ? error.message : error}.`;
      return false;
    } finally {
      if (ticket === this.loads) this.root.ariaBusy = "false";
    }
  }

  /** @param {Run} run @param {Art} art */
  start(run, art) {
    const { root } = this;
    Object.assign(this, { run, time: 0, clicked: null, filled: {} });
    this.views = run.views.map((each) => new View(each, run, art));
    this.pieces = run.panel.map((each) => new PanelPiece(each, run, art));
    this.link = new Link(find(root, ".link"), run, (choice) => this.choose(choice));
    for (const view of this.views) {
      view.element.onpointermove = (event) => view.element.classList.toggle("over", !!view.effectAt(event));
      view.element.onclick = (event) => {
        const effect = view.effectAt(event);
        if (effect) this.choose(effect.choice, effect.name);
        else if (this.playing) this.pause();
      };
    }
    find(root, ".views").replaceChildren(...this.views.map((each) => each.element));
    find(root, ".panel").replaceChildren(...this.pieces.map((each) => each.element));
    find(root, ".panel").ariaLabel = `${run.panel[0]?.label ?? ""} panel`;
    find(root, ".marks").replaceChildren(...run.marks.map(([frame, kind]) => {
      const mark = element("i", kind);
      mark.style.left = `${(100 * frame) / this.end}%`;
      return mark;
    }));
    const names = this.effects().map(({ name }) => name);
    find(root, "[name=effect]").hidden = !names.length;
    find(root, ".example").textContent = names.includes("explosion") ? "an explosion" : `a ${names[0]}`;
    root.classList.toggle("no-packets", !run.link.length);
    root.classList.toggle("opens-packets", run.opensPackets);
    root.classList.add("loaded");
    const speeds = [...new Set([...SPEEDS, run.speed])].sort((a, b) => b - a);
    this.speeds.replaceChildren(...speeds.map((it) => new Option(`${it}×`, `${it}`, false, it === run.speed)));
    this.bar.max = `${this.end}`;
    this.show();
    this.fit();
  }

  /** Put the views in a row or a column, as large as they can be while the rest fits the window. */
  fit() {
    const { root, views } = this, holder = find(root, ".views");
    if (!views.length) return;
    const [width, height] = views[0].size, across = root.clientWidth, gaps = VIEW_GAP * (views.length - 1);
    const opened = this.clicked && !this.run?.opensPackets; // that may go below the window
    const last = opened ? find(root, ".inspector header") : root;
    const rest = last.getBoundingClientRect().bottom + scrollY - holder.offsetHeight + 2 * VIEW_GAP;
    const down = Math.max(LEAST_HEIGHT, innerHeight - rest);
    const inRow = Math.min((across - gaps) / views.length / width, down / height);
    const inColumn = Math.min(across / width, (down - gaps) / views.length / height);
    const narrow = across < NARROW, column = narrow || inColumn > inRow * WORTH_A_COLUMN;
    holder.classList.toggle("column", column);
    holder.style.setProperty("--scale", `${narrow ? across / width : column ? inColumn : inRow}px`);
    this.show();
  }

  play() {
    if (!this.run || this.playing) return;
    this.playing = true;
    this.clicked = null;
    if (this.time >= this.end) this.time = 0;
    let last = performance.now();
    /** @param {number} now */
    const frame = (now) => {
      const ticks = (clamp(now - last, 0, MAX_FRAME) / 1000) * TICK_RATE * Number(this.speeds.value);
      last = now;
      this.time = Math.min(this.time + ticks, this.end);
      this.playing = this.time < this.end;
      if (this.playing) this.request = requestAnimationFrame(frame);
      this.show();
    };
    this.request = requestAnimationFrame(frame);
  }

  pause() {
    this.seek(this.time);
  }

  /** Pause there. @param {number} time */
  seek(time) {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.time = clamp(time, 0, this.end);
    this.show();
  }

  /** @param {Choice} choice @param {string} [effect] @param {number} [time] */
  choose(choice, effect = "", time = this.time) {
    this.clicked = { choice, effect };
    this.seek(time);
    find(this.root, ".inspector").scrollIntoView({ block: "nearest" });
  }

  /** Go to the next packet that is not routine, half way across the link. @param {number} way */
  browse(way) {
    if (!this.run) return;
    const { link, packets } = this.run, order = way > 0 ? link : link.toReversed();
    const at = order.indexOf(this.chosen?.[0] ?? -1);
    const onward = at >= 0 ? order.slice(at + 1) : order.filter((it) => (packets[it].sent - this.time) * way >= 0);
    const index = onward.find((each) => packets[each].notable) ?? onward.at(0);
    if (index === undefined) return;
    const { sent, read, main } = packets[index];
    this.choose([index, main], "", Math.floor((sent + read) / 2));
  }

  /** Each effect of the run, with a time at which it can be seen. */
  effects() {
    /** @type {Map<number, {look: number, first: number, time: number}>} */
    const found = new Map();
    for (const { frames } of this.views) {
      frames.frames.forEach((tracks, frame) => {
        for (const track of tracks.filter((each) => frames.tracks[each][0][0] === Kind.EFFECT)) {
          const look = frames.call(track, frame - frames.starts[track])[1];
          const first = found.get(look)?.first ?? frame;
          if (frame >= first && frame <= first + EFFECT_AGE) found.set(look, { look, first, time: frame });
        }
      });
    }
    return [...found.values()].sort((a, b) => a.first - b.first).map(({ look, time }) => {
      const [name, packet, segment] = this.run?.looks[look];
      return { name: `${name}`, choice: /** @type {Choice} */ ([packet, segment]), time };
    });
  }

  /** As a click on it would. */
  nextEffect() {
    const effects = this.effects(), { clicked } = this;
    const at = effects.findIndex((it) => it.name === clicked?.effect && `${it.choice}` === `${clicked.choice}`);
    const next = (at >= 0 ? effects[at + 1] : effects.find(({ time }) => time >= this.time)) ?? effects[0];
    this.choose(next.choice, next.name, next.time);
  }

  show() {
    const { run, root, time, chosen, clicked } = this;
    if (!run) return;
    for (const view of this.views) view.show(time, clicked?.choice ?? null, !this.playing);
    for (const piece of this.pieces) piece.show(time);
    this.link?.show(time, chosen);
    const opened = clicked || run.opensPackets ? chosen : null;
    const arrived = !!opened && Math.ceil(time) >= run.packets[opened[0]].read;
    this.fill("packet", `${opened} ${arrived} ${clicked?.effect}`, () => {
      showPacket(find(root, ".inspector"), run, opened, arrived, clicked?.effect ?? "", (it) => this.choose(it));
    });
    const readings = valueAt(run.readings, Math.ceil(time));
    this.fill("readings", readings, () => find(root, ".readings").replaceChildren(...readings.map(readingItem)));
    const action = this.playing ? "Pause" : time >= this.end ? "Replay" : "Play";
    this.fill("play", action, () => (find(root, "[name=play]").textContent = action));
    this.bar.valueAsNumber = time;
    this.bar.ariaValueText = find(root, ".clock").textContent = `${(time / TICK_RATE).toFixed(2)} s`;
    this.onShow(time, time >= this.end);
  }

  /** Call `write` unless a part already shows this. @param {string} part @param {unknown} value @param {() => void} write */
  fill(part, value, write) {
    if (this.filled[part] !== value) write();
    this.filled[part] = value;
  }
}

/** @param {Reading} reading */
function readingItem({ label, value, met }) {
  const item = element("li", met === null ? "" : met ? "met" : "unmet", `${label}: `, element("b", "", value));
  if (met !== null) item.append(element("span", "unseen", met ? ", met" : ", not met"));
  return item;
}
