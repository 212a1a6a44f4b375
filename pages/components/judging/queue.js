const COMMENT = ":comment";
const SKIP = ":skip";
const REFILL_AHEAD = 110;
const EVENTS_A_REQUEST = 200;
const RETRY_MS = 1000;
const POLL_MS = 3000;
const TIMEOUT_MS = 8000;
const COMMENT_PAUSE_MS = 600;

// One rater's units and answers, kept in step with the server. Nothing here waits for the network.
class Queue {
  constructor(opening, onChange) {
    Object.assign(this, { url: opening.url, token: opening.token, onChange });
    this.criteria = opening.task.criteria;
    this.outbox = opening.outbox ? new Outbox(opening.outbox) : null;
    this.units = new Map();
    this.refused = 0;
    this.position = opening.next ?? opening.total;
    this.done = opening.done;
    this.receive(opening);
  }

  // Maps, since a criterion may be named like anything that an object inherits.
  adopt(sent, source) {
    const texts = sent.texts ?? [sent.text];
    const steps = this.criteria.flatMap((criterion) =>
      (criterion.each ? [...texts.keys()] : [undefined]).map((slot) => {
        const about = { field: criterion.name, slot };
        return { ...about, criterion, key: answerKey(about) };
      }));
    const suggestions = new Map(Object.entries(sent.suggestions));
    this.units.set(sent.position, { ...sent, source, texts, steps, suggestions, answers: new Map() });
  }

  isAnswered(unit) {
    return unit.steps.every(({ key }) => unit.answers.has(key));
  }

  // As on the server, an answer given after the skip takes the unit up again.
  isSkipped(unit) {
    const at = unit.answers.get(SKIP)?.at;
    return at !== undefined && !this.isAnswered(unit) && !unit.steps.some(({ key }) => unit.answers.get(key)?.at > at);
  }

  isSettled(unit) {
    return this.isAnswered(unit) || this.isSkipped(unit);
  }

  // The first position after this one that still lacks an answer, or the end.
  unansweredAfter(position) {
    const known = [this.next, ...this.skipped, ...this.units.keys()];
    const lacking = (p) => p !== null && p > position && p >= this.locked && !(this.units.has(p) && this.isAnswered(this.units.get(p)));
    return known.filter(lacking).reduce((a, b) => Math.min(a, b), this.total);
  }

  // Times are the server's, so that answers from two devices can be put in order. Between its replies they
  // run on a clock that the device's settings can't move.
  now() {
    return Math.round(performance.now() + this.clockOffset);
  }

  give({ field, slot }, value, seconds) {
    const { answers } = this.units.get(this.position);
    const earlier = answers.get(answerKey({ field, slot }));
    const at = Math.max(this.now(), ...[...answers.values()].map((answer) => answer.at + 1));
    const event = { position: this.position, field, slot, value, at, seconds };
    this.outbox?.add(event);
    this.apply(event);
    this.refused = 0;
    if (field === COMMENT && earlier) this.outbox?.remove({ ...event, at: earlier.at }); // An unsent draft.
    this.syncIn(field === COMMENT ? COMMENT_PAUSE_MS : 0);
  }

  apply(event) {
    const unit = this.units.get(event.position);
    if (!unit || unit.answers.get(answerKey(event))?.at >= event.at) return;
    const wasAnswered = this.isAnswered(unit);
    unit.answers.set(answerKey(event), { value: event.value, at: event.at });
    if (!wasAnswered && this.isAnswered(unit)) this.done += 1;
  }

  // What the rater is told was not accepted is never sent again, so it can't come to count later.
  withdraw(event) {
    const answers = this.units.get(event.position)?.answers;
    if (answers?.get(answerKey(event))?.at === event.at) answers.delete(answerKey(event));
    this.refused += event.field !== SKIP;
    this.stale = true;
  }

  receive(reply) {
    const { total, next, skipped, closed, more, quota, ending } = reply;
    const { skippable = true, locked = 0, pause = [], feedback = {}, notes = {} } = reply;
    Object.assign(this, { total, next, skipped, closed, more, quota, ending, skippable, locked, pause, feedback, notes });
    this.clockOffset = reply.now - performance.now();
    for (const source of reply.sources ?? []) source.key = JSON.stringify(source);
    for (const unit of reply.units ?? []) {
      if (!this.units.has(unit.position)) this.adopt(unit, reply.sources[unit.source]);
      for (const [field, answer] of Object.entries(unit.answers)) this.apply({ position: unit.position, field, ...answer });
    }
    for (const event of this.unsent()) this.apply(event);
    if (!this.unsent().length) this.done = reply.done;
  }

  // The nearest position that should be at hand and isn't.
  gap() {
    const last = Math.min(this.total - 1, this.position + REFILL_AHEAD);
    for (let p = Math.max(0, this.position - 5); p <= last; p++) if (!this.units.has(p)) return p;
    return null;
  }

  unsent() {
    return this.outbox?.all() ?? [];
  }

  syncIn(delay) {
    clearTimeout(this.timer);
    if (this.outbox) this.timer = setTimeout(() => this.sync(), delay);
  }

  async sync() {
    if (this.busy || this.invalid) return;
    const events = this.unsent().slice(0, EVENTS_A_REQUEST);
    const around = this.gap() ?? (this.stale ? this.position : null);
    if (!events.length && around === null) {
      if (this.more && this.position >= this.total && !this.ending && !this.closed) this.refresh(POLL_MS);
      return;
    }
    this.busy = true;
    this.stale = false; // Cleared now, so that a refresh asked for during the request gets one of its own.
    try {
      const reply = await this.post({ token: this.token, events, around });
      events.forEach((event, index) => {
        this.outbox.remove(event);
        if (!reply.saved[index]) this.withdraw(event);
      });
      this.receive(reply);
      this.failures = 0;
    } catch {
      this.stale ||= around !== null;
      this.failures = (this.failures ?? 0) + 1;
    }
    this.busy = false;
    this.syncIn(this.failures ? RETRY_MS : 0);
    this.onChange();
  }

  async post(message) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT_MS * (1 + Math.min(this.failures ?? 0, 6)));
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(this.url, { method: "POST", headers, body: JSON.stringify(message), signal: abort.signal });
      this.invalid = response.status === 403;
      const reply = await response.json();
      if (reply.saved.length !== message.events.length) throw new Error("This is not the server's reply.");
      return reply;
    } finally {
      clearTimeout(timer);
    }
  }

  // Fetches what another device may have answered meanwhile, and any units that have been added.
  refresh(delay = 0) {
    this.stale = true;
    this.syncIn(delay);
  }
}
