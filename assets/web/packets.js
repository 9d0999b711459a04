// The packets: as they cross the link, and one of them byte by byte.
"use strict";

const LOSS_POINT = 0.5; // a lost packet is crossed out at this share of the way across
const LINGER = 0.35 * TICK_RATE; // that its cross stays for
const QUICK = 2; // a shorter crossing cannot be followed
const AT_ONCE = "With so little ping, packets cross at once.";
const USUAL_SIZE = 56, MAX_PACKET = 150; // bytes, of packets that just touch; and pixels

/** The strip in which each packet is where it really was, and as wide as its bytes. */
class Link {
  /** @param {HTMLElement} root @param {Run} run @param {(choice: Choice) => void} choose */
  constructor(root, run, choose) {
    this.run = run;
    this.lanes = element("div", "lanes");
    this.ends = [element("p", "end server"), element("p", "end client")];
    /** @type {Map<number, {box: HTMLElement, tag: HTMLElement, x: number}>} By the packet. */
    this.shown = new Map();
    const crossings = run.link.map((index) => run.packets[index].read - run.packets[index].sent);
    this.usualCrossing = Math.max(1, crossings.sort((a, b) => a - b)[crossings.length >> 1] ?? 1);
    const key = Object.entries(run.colours).map(([kind, colour]) => {
      const entry = element("li", "", kind);
      entry.style.setProperty("--colour", colour);
      return entry;
    });
    root.replaceChildren(this.ends[0], this.lanes, this.ends[1], element("ul", "key", ...key));
    if (this.usualCrossing < QUICK) this.lanes.append(element("p", "at-once", AT_ONCE));
    this.lanes.ariaHidden = "true"; // the buttons under the link reach the same packets
    this.lanes.onpointerdown = (event) => {
      const index = this.nearest(event);
      if (index !== undefined) choose([index, run.packets[index].main]);
    };
  }

  /** @param {number} time @param {Choice | null} chosen */
  show(time, chosen) {
    valueAt(this.run.ends, Math.ceil(time)).forEach(([name, ...facts], end) => {
      if (this.ends[end].textContent === name + facts.join("")) return;
      this.ends[end].replaceChildren(element("b", "", name), ...facts.map((it) => element("span", "", it)));
    });
    const width = this.lanes.clientWidth, gone = new Set(this.shown.keys());
    const scale = clamp(width / this.usualCrossing / USUAL_SIZE, 0.3, 1.2);
    const tagged = [];
    for (const index of this.run.link) {
      const packet = this.run.packets[index], crossing = Math.max(1, packet.read - packet.sent);
      const progress = 1 - (packet.read - time) / crossing, crossed = packet.lost && progress >= LOSS_POINT;
      const fade = crossed ? 1 - ((progress - LOSS_POINT) * crossing) / LINGER : 1;
      if (Math.ceil(time) < packet.sent || (packet.lost ? fade <= 0 : Math.ceil(time) > packet.read)) continue;
      gone.delete(index);
      const placed = this.shown.get(index) ?? this.add(index), { box, tag } = placed;
      const across = clamp(progress, 0, packet.lost ? LOSS_POINT : 1);
      const size = clamp((packet.bytes.length / 2) * scale, 3, MAX_PACKET);
      placed.x = clamp(width * (packet.up ? 1 - across : across), size / 2, width - size / 2);
      box.classList.toggle("crossed", crossed);
      box.classList.toggle("chosen", chosen?.[0] === index);
      box.style.cssText = `left:${placed.x}px;width:${size}px;opacity:${Math.min(1, 2 * fade)}`;
      const text = packet.tags[crossed ? 1 : 0];
      if (tag.textContent !== text) tag.textContent = text;
      tag.classList.toggle("crossed", crossed);
      const priority = chosen?.[0] === index ? -1 : crossed ? 0 : packet.tags[2];
      if (text) tagged.push({ tag, x: placed.x, up: packet.up, priority });
    }
    for (const index of gone) {
      this.shown.get(index)?.box.remove();
      this.shown.get(index)?.tag.remove();
      this.shown.delete(index);
    }
    placeTags(tagged, width);
  }

  /** @param {number} index */
  add(index) {
    const packet = this.run.packets[index], way = packet.up ? "up" : "down";
    const parts = (packet.notable ? packet.segments : packet.segments.slice(-1)).map(({ kind, size }) => {
      const part = element("i");
      Object.assign(part.style, { flexGrow: size, background: this.run.colours[kind] });
      return part;
    });
    const box = element("div", `packet ${way}`, ...parts), tag = element("span", `tag ${way}`);
    box.classList.toggle("notable", packet.notable);
    box.classList.toggle("repair", packet.notable && packet.repair);
    if (packet.notable) tag.style.setProperty("--colour", this.run.colours[packet.segments[packet.main].kind]);
    this.lanes.append(box, tag);
    const placed = { box, tag, x: 0 };
    this.shown.set(index, placed);
    return placed;
  }

  /** Packets are small and may be moving, so a click need only be near one. @param {MouseEvent} event */
  nearest(event) {
    const gaps = [...this.shown].map(([index, { box, tag }]) => {
      const { x, y, width, height } = box.getBoundingClientRect();
      const gap = Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
      return [event.target === tag || event.target === box ? 0 : gap, index];
    });
    return gaps.sort((a, b) => a[0] - b[0]).at(0)?.[1];
  }
}

/**
 * A tag is left out if it would cover one with more priority.
 * @param {{tag: HTMLElement, x: number, up: boolean, priority: number}[]} tagged @param {number} width
 */
function placeTags(tagged, width) {
  const sized = tagged.map((each) => ({ ...each, half: each.tag.offsetWidth / 2 + 1 }));
  /** @type {typeof sized} */
  const placed = [];
  for (const each of sized.sort((a, b) => a.priority - b.priority || b.x - a.x)) {
    each.x = clamp(each.x, each.half, width - each.half);
    const free = placed.every((it) => it.up !== each.up || Math.abs(it.x - each.x) >= it.half + each.half);
    Object.assign(each.tag.style, { left: `${each.x}px`, visibility: free ? "" : "hidden" });
    if (free) placed.push(each);
  }
}

/**
 * Fill in the Packet panel: a button for each segment, and the chosen one's bytes over its fields.
 * @param {HTMLElement} root @param {Run} run @param {Choice | null} chosen @param {boolean} arrived
 * @param {string} effect  The name of what was clicked, if that was no packet.
 * @param {(choice: Choice) => void} choose
 */
function showPacket(root, run, chosen, arrived, effect, choose) {
  root.classList.toggle("empty", !chosen);
  if (!chosen) return;
  const [index, part] = chosen, { summaries, segments, bytes } = run.packets[index];
  const summary = summaries[arrived ? 1 : 0];
  const chips = find(root, ".segments"), hadFocus = chips.contains(document.activeElement);
  const cause = effect ? [element("b", "", `This ${effect} came from `)] : [];
  find(root, ".summary").replaceChildren(...cause, effect ? summary.replace("P", "p") : summary);
  const buttons = segments.map(({ kind, title, size }, each) => {
    const button = element("button", "", `${title} `, element("small", "", `${size} B`));
    button.ariaPressed = `${each === part}`;
    button.style.setProperty("--colour", run.colours[kind]);
    button.onclick = () => choose([index, each]);
    return button;
  });
  chips.replaceChildren(...buttons);
  chips.scrollLeft = (buttons[part]?.offsetLeft ?? 0) - chips.clientWidth / 4;
  if (hadFocus) buttons[part]?.focus();
  const fields = find(root, ".fields");
  let offset = segments.slice(0, part).reduce((sum, { size }) => sum + size, 0);
  fields.style.setProperty("--colour", run.colours[segments[part]?.kind] ?? "");
  fields.replaceChildren(...(segments[part]?.fields ?? []).map(([name, size, value]) => {
    const digits = bytes.slice(2 * offset, 2 * (offset += size)).replace(/..(?!$)/g, "$& ");
    return element("li", "", element("code", "", digits), element("span", "", name), element("b", "", value));
  }));
  if (!segments.length) fields.append(element("li", "", "It never came, so what it held cannot be known."));
}
