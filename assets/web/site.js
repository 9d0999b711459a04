// Starts a page of the site: the front page, or a lesson.
"use strict";

const REPLAY_AFTER = 2500; // ms for which the front page rests at its end

/** @param {ParentNode} root @param {string} selector */
function findAll(root, selector) {
  return [...root.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
}

/** It plays over and over until the reader takes a hand, and lights each message as it is sent. @param {Player} player */
async function startFrontPage(player) {
  const messages = findAll(document, ".messages > li");
  let repeats = !STILL.matches, timer = 0;
  player.onShow = (time, ended) => {
    for (const each of messages) each.classList.toggle("sent", time >= Number(each.dataset.sent));
    clearTimeout(timer);
    if (ended && repeats) timer = setTimeout(() => repeats && player.play(), REPLAY_AFTER);
  };
  for (const type of ["pointerdown", "keydown"]) player.root.addEventListener(type, () => (repeats = false));
  if (!(await player.load("index.1.0", loadArt("index")))) return;
  for (const each of messages) each.style.setProperty("--colour", player.run?.colours[each.dataset.kind ?? ""] ?? "");
  if (repeats) player.play();
}

/** Shows one step at a time. The address has its number, so Back and links work. */
class LessonPage {
  /** @param {HTMLElement} root @param {Player} player */
  constructor(root, player) {
    this.name = root.dataset.name ?? "";
    this.player = player;
    this.art = loadArt(this.name);
    this.steps = findAll(root, ".step");
    this.step = this.steps[0];
    this.loaded = Promise.resolve(false);
    for (const step of this.steps) this.listen(step);
    player.onShow = (_, ended) => ended && this.finish();
    addEventListener("hashchange", () => {
      this.turn();
      find(this.step, "h2").focus({ preventScroll: true });
      scrollTo(0, 0);
    });
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.key(event.key)) event.preventDefault();
    });
    this.turn();
  }

  /** The game's own keys, which a lesson's words may name. @param {string} key @returns {boolean} Whether it was one. */
  key(key) {
    const { step, player } = this, focused = document.activeElement;
    const controls = findAll(step, ".control :is([type=range], :checked)");
    const choice = findAll(step, ".choices button")[Number(key) - 1];
    if (choice) {
      choice.click();
    } else if (key === "PageDown") {
      if (step.classList.contains("finished")) find(step, ".onward").click();
      else if (player.playing) player.seek(player.end);
      else this.play();
    } else if (key === "PageUp") {
      findAll(step, ".back").at(0)?.click();
    } else if ((key === "[" || key === "]") && controls.length) {
      const at = controls.findIndex((each) => each === focused);
      controls.at(at < 0 ? 0 : (at + (key === "]" ? 1 : -1)) % controls.length)?.focus();
    } else if ((key === "-" || key === "=") && focused?.closest(".control")) {
      const control = /** @type {HTMLElement} */ (focused.closest(".control"));
      chooseIn(control, clamp(chosenIn(control) + (key === "=" ? 1 : -1), 0, countOf(control) - 1)).focus();
      this.load(false);
    } else {
      return false;
    }
    return true;
  }

  /** @param {HTMLElement} step */
  listen(step) {
    step.classList.toggle("sided", /(?<!to )\bthe (left|right)\b/i.test(step.textContent ?? ""));
    for (const button of findAll(step, ".start")) button.onclick = () => this.play();
    for (const button of findAll(step, ".solve")) button.onclick = () => this.solve();
    findAll(step, ".choices button").forEach((button, index) => (button.onclick = () => this.answer(index)));
    for (const control of findAll(step, ".control")) {
      control.oninput = () => labelControl(control);
      control.onchange = () => this.load(!STILL.matches);
      labelControl(control);
    }
  }

  turn() {
    const index = clamp((parseInt(location.hash.slice(1)) || 1) - 1, 0, this.steps.length - 1);
    this.step = this.steps[index];
    this.steps.forEach((step) => step.classList.toggle("current", step === this.step));
    findAll(document, ".dot").forEach((dot, each) => (dot.ariaCurrent = each === index ? "step" : null));
    this.load(!this.step.querySelector(".opening button") && !STILL.matches);
  }

  /** Show the run that was recorded at the step's settings. @param {boolean} play */
  async load(play) {
    const { step, player } = this;
    const run = findAll(step, ".control").reduce((sum, it) => sum * countOf(it) + chosenIn(it), 0);
    this.loaded = player.load(`${this.name}.${this.steps.indexOf(step) + 1}.${run}`, this.art);
    step.classList.remove("finished");
    find(step, ".onward").classList.remove("lit");
    findAll(step, ".caption").forEach((caption, index) => (caption.hidden = index !== run));
    const loaded = await this.loaded;
    if (loaded && play) player.play();
    // A table has nothing to watch, and without its recording a step still has its caption.
    const onlyTable = loaded && step.querySelector("table") && !step.querySelector(".opening button");
    if (onlyTable || player.failed) this.finish();
  }

  async play() {
    if (!(await this.loaded)) return;
    this.player.seek(0);
    this.player.play();
    // On a narrow screen the words are above the views, and may have pushed them out of sight.
    const { top, bottom } = find(this.player.root, ".transport").getBoundingClientRect();
    const below = this.player.root.getBoundingClientRect().top > find(this.step, "h2").getBoundingClientRect().bottom;
    if (below && (top < 0 || bottom > innerHeight)) this.player.root.scrollIntoView({ behavior: STILL.matches ? "auto" : "smooth" });
  }

  /** @param {number} index */
  answer(index) {
    const choices = find(this.step, ".choices"), right = `${index}` === choices.dataset.answer;
    findAll(choices, "button").forEach((button, each) => {
      button.ariaPressed = `${each === index}`;
      button.classList.toggle("right", `${each}` === choices.dataset.answer);
    });
    Object.assign(find(this.step, ".verdict"), {
      textContent: right ? "Right." : "Not so.",
      className: `verdict ${right ? "good" : "bad"}`,
    });
    this.play();
  }

  async solve() {
    for (const control of findAll(this.step, ".control")) chooseIn(control, Number(control.dataset.solution));
    await this.load(false);
    this.play();
  }

  /** The caption waits for the end of the run, since it gives away what happens. */
  finish() {
    const { step } = this, met = !step.querySelector(".control") || step.querySelector(".caption:not([hidden]) .good");
    step.classList.add("finished");
    find(step, ".onward").classList.toggle("lit", !!met);
  }
}

/** How many values a control has. @param {HTMLElement} control */
function countOf(control) {
  return Number(control.style.getPropertyValue("--count"));
}

/** @param {HTMLElement} control @param {number} index @returns The input that has that value. */
function chooseIn(control, index) {
  const inputs = control.querySelectorAll("input"), input = inputs[index] ?? inputs[0];
  if (input.type === "range") input.valueAsNumber = index;
  else input.checked = true;
  labelControl(control);
  return input;
}

/** The index of a control's value. @param {HTMLElement} control */
function chosenIn(control) {
  return Number(/** @type {HTMLInputElement} */ (find(control, "[type=range], :checked")).value);
}

/** A slider's value is an index, so its label says what that stands for. @param {HTMLElement} control */
function labelControl(control) {
  findAll(control, ".notches span").forEach((notch, index) => {
    if (notch.classList.toggle("chosen", index === chosenIn(control))) {
      find(control, "input").ariaValueText = notch.textContent;
    }
  });
}

{
  const player = new Player(find(document, ".player")), lesson = document.querySelector(".lesson");
  if (lesson instanceof HTMLElement) new LessonPage(lesson, player);
  else startFrontPage(player);
}
