// The stepper's controls. Python draws every frame, and a source hands them over:
//   source.frame(place)        -> {step, line, lines, draft, where, said, slots: {name: html}}
//   source.finish(place)       -> settles once the slow panels that a draft lacks have been found
//   source.jump(place, name)   -> [step, line], or null if there is nowhere to go
//   source.answer(step, text)  -> {step, reply}
// A place is {step, line, byLine, predict, pruned}. Line 0 is the step itself, and -1 its last line.

const KEPT = 200; // frames in the cache
const AHEAD = 24; // frames fetched before they are wanted: enough to cover a slow network
const MOST_RATE = 33; // frames a second. Higher speeds skip steps.
const REST = 40; // milliseconds for which the pointer is still before we fetch its frame
const BLINK = 120; // milliseconds that a frame may take before we say that it is on its way
const PATIENCE = 2500; // milliseconds until we say why a frame may be late

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const commas = (number) => number.toLocaleString("en-US");

// Give `old` the children of `fresh`, keeping those that it can. The browser then has less to lay
// out, and a panel stays scrolled to where it was.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((child, n) => {
    const kept = old.childNodes[n];
    if (!kept) return old.append(child);
    if (kept.isEqualNode(child)) return;
    if (!child.attributes || kept.nodeName !== child.nodeName) return kept.replaceWith(child);
    for (const name of kept.getAttributeNames()) {
      if (!child.hasAttribute(name)) kept.removeAttribute(name);
    }
    for (const { name, value } of child.attributes) {
      if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    }
    patch(kept, child);
  });
}

// The step that a click here leads to: that of a node or a row, or a point on the depth strip.
function stepUnder({ target, clientX }) {
  const link = target.closest("[data-go], [data-span]");
  if (!link?.dataset.span) return link ? Number(link.dataset.go) : null;
  const { left, width } = link.getBoundingClientRect();
  return Math.floor(((Math.floor(clientX) - left) / width) * Number(link.dataset.span));
}

function stepTyped(text) {
  const digits = text.normalize("NFKC").replace(/[,_\s]/g, "");
  return /^\d+$/.test(digits) ? Number(digits) : null;
}

class Cache {
  constructor(source) {
    this.source = source;
    this.entries = new Map();
  }

  static key({ step, line, byLine, predict, pruned }) {
    return [step, line, byLine, predict, pruned].join();
  }

  peek(place) {
    return this.entries.get(Cache.key(place));
  }

  // An entry has a promise, and also its frame once that has come.
  get(place) {
    const key = Cache.key(place);
    const entry = this.entries.get(key) ?? this.fetch(place);
    this.entries.delete(key); // a Map keeps order, so the first is the least recently used
    this.entries.set(key, entry);
    if (this.entries.size > KEPT) this.entries.delete(this.entries.keys().next().value);
    return entry;
  }

  keep(place, frame) {
    this.entries.set(Cache.key(place), { frame, promise: Promise.resolve(frame) });
  }

  fetch(place) {
    const entry = { promise: this.source.frame(place) };
    entry.promise.then(
      (frame) => (entry.frame = frame),
      () => this.entries.delete(Cache.key(place)),
    );
    return entry;
  }
}

export class Player {
  constructor(root, source, frame) {
    Object.assign(this, { root, source, cache: new Cache(source), drawn: {} });
    this.parts = {};
    for (const part of root.querySelectorAll("[data-part]")) this.parts[part.dataset.part] = part;
    this.switches = [...root.querySelectorAll(".sl-controls [type=checkbox]")];
    this.first = Number(this.parts.slider.min);
    this.last = Number(this.parts.slider.max);
    this.requests = this.shownRequest = 0;
    this.queue = Promise.resolve();
    this.wanted = this.place(frame.step, frame.line);
    this.cache.keep(this.wanted, frame);
    this.show(frame);
    this.parts.slider.value = frame.step;
    this.listen();
    root.classList.add("sl-live");
  }

  place(step, line = 0) {
    const byLine = this.parts.lines?.checked ?? false;
    const predict = this.parts.predict?.checked ?? false;
    const pruned = this.parts.pruned?.checked ?? true;
    step = Math.max(this.first, Math.min(step, this.last));
    return { step, line: byLine ? line : 0, byLine, predict, pruned };
  }

  isWaiting() {
    return this.shownRequest < this.requests;
  }

  // Moving

  async go(step, line = 0, by = 0) {
    const request = ++this.requests;
    const place = (this.wanted = this.place(step, line));
    if (this.parts.quiz) this.parts.quiz.hidden = !place.predict;
    if (!this.cache.peek(place)) {
      this.wait(`step ${commas(place.step)}`);
      await this.fetching; // one at a time, so that a dragged slider leaves no backlog
      if (request !== this.requests) return;
      this.fetching = this.cache.get(place).promise.catch(() => {});
    }
    const entry = this.cache.get(place);
    if (!entry.frame) this.wait(`step ${commas(place.step)}`);
    const frame = entry.frame ?? (await entry.promise.catch((error) => this.fail(error)));
    if (!frame || request < this.shownRequest) return;
    this.shownRequest = request;
    this.show(frame);
    if (request !== this.requests) return;
    this.parts.slider.value = frame.step;
    this.tell("");
    requestAnimationFrame(() => setTimeout(() => this.arrived(by))); // once it is painted
  }

  arrived(by) {
    if (this.closed) return;
    if (this.frame.draft) return this.finish();
    this.fetchAhead(by || 1, by ? AHEAD : 1);
    if (!this.playing) this.fetchAhead(by < 0 ? 1 : -1, 1);
    this.onArrive?.();
  }

  async finish() {
    try {
      await this.source.finish(this.wanted);
    } catch (error) {
      return this.fail(error);
    }
    this.cache.entries.clear();
    this.go(this.wanted.step, this.wanted.line);
  }

  // Several frames cost little more than one, so we wait until half of those ahead are used.
  fetchAhead(by, count) {
    const places = [];
    let { step, line, lines } = this.frame;
    while (places.length < count && line >= 0) {
      const place = this.beside({ step, line, lines }, by);
      const frame = this.cache.peek(place)?.frame;
      if (place.step !== step) lines = frame?.lines ?? 0;
      ({ step, line } = frame ?? place);
      places.push(place);
    }
    const near = places.slice(0, Math.ceil(count / 2));
    if (near.every((place) => this.cache.peek(place))) return;
    for (const place of places) this.cache.get(place);
  }

  // A step that is being pointed at or typed is likely to be wanted in a moment.
  expect(step) {
    clearTimeout(this.expecting);
    if (step === null || this.isWaiting()) return;
    this.expecting = setTimeout(() => this.cache.get(this.place(step)), REST);
  }

  // The place `by` frames away. Only single moves go by lines.
  beside({ step, line, lines }, by) {
    if (!this.wanted.byLine || Math.abs(by) > 1) return this.place(step + by);
    if (line + by >= 0 && line + by <= lines) return this.place(step, line + by);
    if (step + by < this.first || step + by > this.last) return this.place(step, line);
    return this.place(step + by, by < 0 ? -1 : 0);
  }

  advance(by) {
    const move = (from) => {
      const { step, line } = this.beside(from, by);
      return this.go(step, line, by);
    };
    return this.wanted.byLine ? this.inTurn(() => move(this.frame)) : move(this.wanted);
  }

  // An action that depends on what is shown waits for those before it, so none is lost.
  inTurn(action) {
    this.queue = this.queue
      .then(() => this.cache.get(this.wanted).promise)
      .then(() => this.isWaiting() && this.go(this.wanted.step, this.wanted.line))
      .then(action)
      .catch((error) => this.fail(error));
    return this.queue;
  }

  jump({ jump, nowhere }) {
    return this.inTurn(async () => {
      const request = this.requests;
      this.wait("the next stop");
      const target = await this.source.jump(this.place(this.frame.step, this.frame.line), jump);
      if (request !== this.requests) return;
      if (!target) return this.tell(nowhere);
      const [step] = target;
      if (step >= this.first && step <= this.last) return this.go(...target);
      this.tell(`That is at step ${commas(step)}, which this page does not hold.`);
    });
  }

  answer(text) {
    this.parts.answer.value = "";
    return this.inTurn(async () => {
      this.wait("the mark");
      const { step, reply } = await this.source.answer(this.frame.step, text);
      await this.go(step, step === this.frame.step ? this.frame.line : 0);
      this.parts.reply.textContent = reply;
    });
  }

  // Playing

  atEnd() {
    return this.frame.step === this.last && this.frame.line === this.frame.lines;
  }

  async play() {
    const run = (this.playing = {});
    this.parts.play.textContent = "Pause";
    this.parts.said.ariaLive = "off";
    if (this.atEnd()) await this.go(this.first);
    let due = performance.now();
    while (this.playing === run && !this.atEnd()) {
      const speed = Number(this.parts.speed.value);
      const stride = Math.max(1, Math.floor(speed / MOST_RATE));
      await this.advance(this.frame.step === this.last ? 1 : stride);
      due = Math.max(due + (1000 * stride) / speed, performance.now());
      if (!this.atEnd()) await pause(due - performance.now());
    }
    if (this.playing === run) this.stop();
  }

  stop() {
    if (!this.playing) return;
    this.playing = null;
    this.parts.play.textContent = "Play";
    this.parts.said.ariaLive = "polite";
  }

  // Showing

  show(frame) {
    const { number, where, said, reply, slider } = this.parts;
    for (const slot of this.root.querySelectorAll("[data-slot]")) {
      const html = frame.slots[slot.dataset.slot] ?? "";
      if (html === (this.drawn[slot.dataset.slot] ?? "")) continue;
      const template = Object.assign(document.createElement("template"), { innerHTML: html });
      patch(slot, template.content);
    }
    if (reply && frame.step !== this.frame?.step) {
      reply.textContent = "";
      this.pick(null);
    }
    this.arrange();
    this.frame = frame;
    this.drawn = frame.slots;
    number.value = number.defaultValue = commas(frame.step);
    if (number === document.activeElement) number.select();
    if (where.textContent !== frame.where) where.textContent = frame.where;
    said.textContent = frame.said;
    slider.ariaValueText = `Step ${number.value}`;
    requestAnimationFrame(() => this.steady());
  }

  // Only one of the tree and the code is in view with the controls. Line by line, it is the code.
  arrange() {
    const find = (selector) => this.root.querySelector(`.sl-abreast-1 ${selector}`);
    const pair = [find(".sl-slot-tree"), find(".sl-cards")];
    const [near, far] = this.wanted.byLine ? pair.reverse() : pair;
    if (!near || !far || near.closest(".sl-side")) return;
    near.after(far);
    find(".sl-side").append(near);
  }

  // No panel shrinks, so the page holds still, and each scrolls to its current cell or node.
  steady() {
    const slots = [...this.root.querySelectorAll(".sl-lane [data-slot]")];
    const heights = slots.map((slot) => slot.firstElementChild?.offsetHeight ?? 0);
    const cell = ".sl-slot-board .sl-scroll .glow";
    // At the end, a tree's first branches say more than its last node.
    const followed = this.frame.step === this.last ? cell : `${cell}, .sl-scroll [aria-current]`;
    for (const current of this.root.querySelectorAll(followed)) {
      const pane = current.closest(".sl-scroll");
      const [inner, outer] = [current.getBoundingClientRect(), pane.getBoundingClientRect()];
      if (inner.right > outer.right) pane.scrollLeft += inner.right - outer.right + 30;
      else if (inner.left < outer.left) pane.scrollLeft -= outer.left - inner.left + 30;
    }
    if (this.frame.step === 0) return; // it may show an outer function that is not seen again
    slots.forEach((slot, n) => {
      if (heights[n] > (parseFloat(slot.style.minHeight) || 0)) {
        slot.style.minHeight = `${heights[n]}px`;
      }
    });
  }

  tell(words, waiting = false) {
    clearTimeout(this.timer);
    if (this.parts.notice.textContent === words) return;
    this.parts.notice.textContent = words;
    this.root.classList.toggle("sl-waiting", waiting);
  }

  wait(what) {
    const cause = this.source.whyLate ?? "Python is busy, or it has stopped.";
    const why = `Still waiting for ${what}. ${cause}`;
    const say = () => {
      this.parts.number.value = this.parts.number.defaultValue; // that of the frame on show
      this.tell(`Waiting for ${what}…`, true);
      this.timer = setTimeout(() => this.tell(why, true), PATIENCE);
    };
    clearTimeout(this.timer);
    if (this.root.classList.contains("sl-waiting")) say();
    else this.timer = setTimeout(say, BLINK);
  }

  fail(error) {
    this.stop();
    this.wanted = this.place(this.frame.step, this.frame.line);
    this.shownRequest = this.requests;
    this.parts.slider.value = this.frame.step;
    this.parts.number.value = this.parts.number.defaultValue;
    this.tell(error.message);
  }

  pick(target) {
    this.root.querySelector(".sl-picked")?.classList.remove("sl-picked");
    target?.classList.add("sl-picked");
  }

  // The name of the cell that was clicked, with a space for its digit to follow.
  picked() {
    const name = this.root.querySelector(".sl-picked")?.dataset.type;
    return name ? `${name} ` : "";
  }

  // Listening

  listen() {
    const { root } = this;
    const { slider, number, answer } = this.parts;
    root.onclick = (event) => this.clicked(event);
    root.onmousemove = (event) => this.expect(stepUnder(event));
    root.onkeydown = (event) => this.pressed(event);
    slider.oninput = () => this.act(() => this.go(Number(slider.value)));
    number.onfocus = () => this.act(() => number.select());
    number.oninput = () => this.expect(stepTyped(number.value));
    number.onblur = () => (number.value = number.defaultValue);
    for (const box of this.switches) {
      box.onchange = () => this.go(this.wanted.step, this.wanted.line);
    }
    if (answer) answer.oninput = () => answer.value.startsWith(this.picked()) || this.pick(null);

    let width;
    const resized = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === width) return;
      width = contentRect.width;
      for (const slot of root.querySelectorAll("[data-slot]")) slot.style.minHeight = "";
      requestAnimationFrame(() => this.steady());
    });
    const seen = new IntersectionObserver((all) => all.at(-1).isIntersecting || this.stop());
    this.observers = [resized, seen];
    for (const observer of this.observers) observer.observe(root);
    this.parts.full.hidden = !document.fullscreenEnabled;
  }

  close() {
    this.closed = true;
    this.stop();
    for (const observer of this.observers) observer.disconnect();
  }

  act(action) {
    this.stop();
    action();
  }

  command(name) {
    if (name === "play") return this.playing ? this.stop() : this.play();
    if (name === "full") {
      return document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen();
    }
    this.stop();
    if (name === "start") this.go(this.first);
    if (name === "back") this.advance(-1);
    if (name === "forward") this.advance(1);
    if (name === "end") this.go(this.last, -1);
    if (name === "check" && this.parts.answer.value.trim()) this.answer(this.parts.answer.value);
  }

  clicked(event) {
    const target = event.target.closest(
      "[data-do], [data-jump], [data-go], [data-span], [data-type], [data-answer]",
    );
    if (!target) return;
    const data = target.dataset;
    if (data.do) return this.command(data.do);
    this.stop();
    if (data.jump) this.jump(data);
    if (data.go || data.span) this.go(stepUnder(event));
    if (data.type) {
      this.pick(target);
      this.parts.answer.value = this.picked();
    }
    const isRepeat = event.detail > 1; // the second click of a double click
    if (data.answer && !isRepeat) {
      this.answer(`${this.parts.answer.value || this.picked()} ${data.answer}`.trim());
    }
  }

  pressed(event) {
    const { key, target } = event;
    const { number, answer, slider } = this.parts;
    // Run and save still belong to the notebook. Every other key is ours.
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const notebooks = key === "Enter" ? chord || event.shiftKey : chord && key === "s";
    this.root.toggleAttribute("data-lm-suppress-shortcuts", !notebooks);
    if (notebooks) return;
    event.stopPropagation();
    if (chord) return;

    const editing = target.type === "text" && target.value !== target.defaultValue;
    const keys = { PageUp: "back", PageDown: "forward" };
    if (!editing) Object.assign(keys, { ArrowLeft: "back", ArrowRight: "forward" });
    if (!editing) Object.assign(keys, { Home: "start", End: "end" });
    if (target === answer) keys.Enter = "check";
    if (target === this.root || target === slider) keys[" "] = "play";

    if (key in keys) {
      event.preventDefault();
      this.command(keys[key]);
    } else if (target === number && key === "Enter") {
      this.enterStep();
    } else if (this.wanted.predict && target.type !== "text" && /^\w$/.test(key)) {
      answer.focus(); // the key then lands in the box
    }
  }

  enterStep() {
    const step = stepTyped(this.parts.number.value);
    if (step !== null) this.go(step);
    else this.tell(`Type a step from ${commas(this.first)} to ${commas(this.last)}.`);
  }
}
