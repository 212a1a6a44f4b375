// The judging screen: where the rater is, what the keys do, and what is drawn.
class Screen {
  constructor(opening) {
    Object.assign(this, { task: opening.task, rater: opening.name, language: opening.language, cookie: opening.cookie });
    this.queue = new Queue(opening, () => this.draw());
    this.say = (phrase, ...values) => phrase[this.language === "ja" ? 1 : 0].replace(/\{(\d)\}/g, (all, i) => values[i] ?? all);
    this.parts = {
      header: el("header", {}),
      status: el("span", { role: "status", "data-role": "status" }),
      progress: el("progress", {}),
      count: el("span", { "data-role": "progress" }),
      source: el("aside", {}),
      unit: el("div", { class: "unit" }),
      comment: el("textarea", { rows: 1, maxlength: 5000, oninput: () => this.saveComment() }),
      footer: el("footer", {}),
      guidelines: el("section", { class: "guidelines", role: "dialog" }),
    };
    const { header, status, progress, count, source, unit, comment, footer, guidelines } = this.parts;
    this.root = el("div", { class: "screen", tabindex: -1 },
      header, progress, el("div", { class: "standing" }, count, status), guidelines,
      el("main", {}, source, el("div", { class: "work" }, unit, comment, footer)));
    this.furthest = -1;
    this.listen();
    this.advanceFrom(this.queue.position - 1);
  }

  get unit() {
    return this.queue.closed || this.queue.invalid ? undefined : this.queue.units.get(this.queue.position);
  }

  listen() {
    const { queue } = this;
    // A preview shares its page with other controls, so it takes keys only while it has the focus.
    (queue.outbox ? window : this.root).addEventListener("keydown", (event) => this.onKey(event), true);
    if (!queue.outbox) return;
    window.addEventListener("online", () => queue.refresh());
    window.addEventListener("focus", () => queue.refresh());
    window.addEventListener("beforeunload", (event) => !queue.outbox.durable && queue.unsent().length && event.preventDefault());
    window.addEventListener("storage", ({ key, newValue }) => {
      const event = queue.outbox.adopt(key, newValue);
      if (event) queue.apply(event);
      queue.syncIn(RETRY_MS);
    });
  }

  onKey(event) {
    if (!this.root.isConnected) return;
    const target = event.composedPath()[0];
    const composing = event.isComposing || event.keyCode === 229;
    if (target === this.parts.comment) {
      event.stopPropagation(); // Streamlit can't see into the component, and would take letters as its shortcuts.
      if (event.key === "Escape" && !composing) this.root.focus({ preventScroll: true });
      return;
    }
    if (composing || event.ctrlKey || event.metaKey || event.altKey || target.matches?.("input, textarea")) return;
    const key = /^Digit\d$/.test(event.code) ? event.code.at(-1) : event.key.normalize("NFKC").toLowerCase();
    const action = this.actions()[key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action(); // A held key would answer units that nobody has read.
  }

  actions() {
    const guidelines = () => this.toggleGuidelines();
    const always = { g: guidelines, "?": guidelines, l: () => this.toggleLanguage() };
    if (this.showGuidelines) return { ...always, escape: guidelines };
    const back = () => this.back();
    const moving = { ...always, arrowleft: back, backspace: back, b: back };
    if (!this.unit) return { ...moving, u: () => this.revisit() };
    const answers = this.task.criteria[this.criterion].options.map(({ key, value }) => [key, () => this.answer(this.criterion, value)]);
    const skip = () => this.skip();
    return { ...moving, ...Object.fromEntries(answers), s: skip, arrowright: skip, c: () => this.parts.comment.focus() };
  }

  answer(index, value) {
    this.queue.give(this.task.criteria[index].name, value, this.takeSeconds());
    const later = index + 1 < this.task.criteria.length ? index + 1 : this.firstUnanswered();
    if (later < 0) return this.advanceFrom(this.queue.position);
    this.criterion = later;
    this.draw();
  }

  skip() {
    if (!this.queue.isSettled(this.unit)) this.queue.give(SKIP, 1, this.takeSeconds());
    this.advanceFrom(this.queue.position);
  }

  back() {
    if (this.unit && this.criterion > 0) this.go(this.queue.position, this.criterion - 1);
    else if (this.queue.position > 0) this.go(this.queue.position - 1, this.task.criteria.length - 1);
  }

  revisit() {
    this.revisiting = true;
    this.advanceFrom(-1);
  }

  // After going back, the rater steps through what they have seen. Beyond that, settled units are passed over.
  advanceFrom(position) {
    const { queue } = this;
    let next = this.revisiting ? queue.unansweredAfter(position) : position + 1;
    while (!this.revisiting && next > this.furthest && queue.units.has(next) && queue.isSettled(queue.units.get(next))) next++;
    this.revisiting &&= next < queue.total;
    this.go(next);
  }

  go(position, criterion) {
    this.queue.position = position;
    this.furthest = Math.max(this.furthest, position);
    this.criterion = criterion ?? (this.unit ? Math.max(0, this.firstUnanswered()) : 0);
    this.takeSeconds();
    this.queue.syncIn(0);
    this.draw();
  }

  firstUnanswered() {
    return this.task.criteria.findIndex(({ name }) => !Object.hasOwn(this.unit.answers, name));
  }

  takeSeconds() {
    const since = this.shownAt;
    this.shownAt = performance.now();
    return Math.round(this.shownAt - since) / 1000;
  }

  saveComment() {
    this.queue.give(COMMENT, this.parts.comment.value.toWellFormed?.() ?? this.parts.comment.value);
    this.draw();
  }

  toggleGuidelines() {
    this.showGuidelines = !this.showGuidelines;
    this.draw();
  }

  toggleLanguage() {
    this.language = this.language === "ja" ? "en" : "ja";
    if (this.queue.outbox) document.cookie = `${this.cookie}=${this.language}; path=/; max-age=31536000; samesite=lax`;
    this.draw();
  }

  draw() {
    const { queue, parts, say, unit } = this;
    const [state, ...values] = statusOf(queue);
    parts.status.className = state ?? "";
    parts.status.textContent = state ? say(WORDS[state], ...values) : "";
    Object.assign(parts.progress, { max: queue.total, value: queue.done });
    parts.count.textContent = unit ? say(WORDS.place, unit.position + 1, queue.done, queue.total) : say(WORDS.done, queue.done, queue.total);
    // A reply from the server must not replace a button between mouse-down and mouse-up.
    const shown = unit ? this.task.criteria.map(({ name }) => unit.answers[name]?.value) : [this.notice(), queue.done];
    const content = JSON.stringify([this.language, this.showGuidelines, queue.position, this.criterion, shown]);
    if (content !== this.drawn) this.drawContent();
    this.drawn = content;
  }

  drawContent() {
    const { parts, say, unit, task } = this;
    const hadFocus = this.root.matches(":focus-within") && !parts.comment.matches(":focus");
    this.root.lang = this.language;
    this.root.classList.toggle("reading", Boolean(this.showGuidelines));
    this.root.classList.toggle("beside", Boolean(unit?.source.panels.length));
    parts.header.replaceChildren(
      el("h2", {}, say(task.title), this.rater && el("small", {}, this.rater)),
      keyButton("G", say(WORDS.guidelines), () => this.toggleGuidelines()),
      keyButton("L", say(WORDS.otherLanguage), () => this.toggleLanguage()));
    parts.guidelines.replaceChildren(...(this.showGuidelines ? [
      el("p", {}, say(task.guidelines)), el("p", {}, say(WORDS.howTo)),
      keyButton("Esc", say(WORDS.close), () => this.toggleGuidelines())] : []));
    const shownSource = unit && JSON.stringify([this.language, unit.source]);
    if (shownSource !== this.shownSource) parts.source.replaceChildren(...(unit ? sourceView(unit.source, say) : []));
    this.shownSource = shownSource;
    parts.comment.hidden = !unit;
    if (unit) this.drawUnit(unit);
    else this.drawNotice();
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  drawUnit(unit) {
    const { parts, say } = this;
    const answered = this.queue.isAnswered(unit);
    parts.unit.replaceChildren(
      ...textView({ ...unit, answered }, say),
      ...this.task.criteria.map((criterion, index) =>
        criterionView(criterion, unit, index === this.criterion, say, (value) => this.answer(index, value))));
    Object.assign(parts.comment, { value: unit.answers[COMMENT]?.value ?? "", placeholder: say(WORDS.commentHint), ariaLabel: say(WORDS.comment) });
    parts.footer.replaceChildren(
      keyButton("←", say(WORDS.back), () => this.back()),
      keyButton(answered ? "→" : "S", say(answered ? WORDS.forward : WORDS.skip), () => this.skip()),
      keyButton("C", say(WORDS.comment), () => parts.comment.focus()));
    this.centreSentence();
  }

  centreSentence() {
    const mark = this.parts.unit.querySelector("mark");
    if (mark) mark.parentElement.scrollTop = mark.offsetTop - (mark.parentElement.clientHeight - mark.offsetHeight) / 2;
  }

  notice() {
    const { queue } = this;
    if (queue.invalid) return "invalid";
    if (queue.closed) return "closed";
    if (queue.position < queue.total) return "loading";
    return queue.done < queue.total ? "unfinished" : "finished";
  }

  drawNotice() {
    const { parts, say, queue } = this;
    const notice = this.notice();
    parts.unit.replaceChildren(el("p", { class: "notice", "data-role": notice }, say(WORDS[notice], queue.total - queue.done)));
    parts.footer.replaceChildren(...[
      !queue.closed && !queue.invalid && keyButton("←", say(WORDS.back), () => this.back()),
      notice === "unfinished" && keyButton("U", say(WORDS.revisit), () => this.revisit()),
    ].filter(Boolean));
  }
}

// Streamlit calls this again after every rerun or reconnection. A rater's screen is built once and moved.
export default function mount({ parentElement, data }) {
  const screens = (window.pressboxScreens ??= {});
  const screen = data.token ? (screens[data.token] ??= new Screen(data)) : new Screen(data);
  if (screen.root.parentNode !== parentElement) {
    parentElement.querySelector(".screen")?.remove();
    parentElement.append(screen.root);
    screen.centreSentence();
  }
}
