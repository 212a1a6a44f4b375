const COMMENT = ":comment";
const SKIP = ":skip";
const REFILL_AHEAD = 110;
const EVENTS_A_REQUEST = 200;
const RETRY_MS = 1000;
const TIMEOUT_MS = 8000;
const COMMENT_PAUSE_MS = 600;

// One rater's units and answers, kept in step with the server. Nothing here waits for the network.
class Queue {
  constructor(opening, onChange) {
    Object.assign(this, { url: opening.url, token: opening.token, onChange });
    this.criteria = opening.task.criteria;
    this.outbox = opening.outbox ? new Outbox(opening.outbox) : null;
    this.units = new Map();
    this.refused = new Set();
    this.position = opening.next ?? opening.total;
    this.done = opening.done;
    this.receive(opening);
  }

  isAnswered(unit) {
    return this.criteria.every((criterion) => Object.hasOwn(unit.answers, criterion.name));
  }

  isSettled(unit) {
    return this.isAnswered(unit) || SKIP in unit.answers;
  }

  // The first position after this one that still lacks an answer, or the end.
  unansweredAfter(position) {
    const known = [this.next, ...this.skipped, ...this.units.keys()];
    const lacking = (p) => p !== null && p > position && !(this.units.has(p) && this.isAnswered(this.units.get(p)));
    return known.filter(lacking).reduce((a, b) => Math.min(a, b), this.total);
  }

  give(field, value, seconds) {
    const earlier = this.units.get(this.position).answers[field];
    // Times are on the server's clock, so that answers from two devices can be put in order.
    const at = Math.max(Date.now() + this.clockOffset, (earlier?.at ?? 0) + 1);
    const event = { position: this.position, field, value, at, seconds };
    this.outbox?.add(event);
    this.apply(event);
    if (field === COMMENT && earlier) this.outbox?.remove({ ...event, at: earlier.at }); // An unsent draft.
    this.syncIn(field === COMMENT ? COMMENT_PAUSE_MS : 0);
  }

  apply({ position, field, value, at }) {
    const unit = this.units.get(position);
    if (!unit || unit.answers[field]?.at >= at) return;
    const wasAnswered = this.isAnswered(unit);
    unit.answers[field] = { value, at };
    if (!wasAnswered && this.isAnswered(unit)) this.done += 1;
  }

  receive(reply) {
    const { total, next, skipped, closed } = reply;
    Object.assign(this, { total, next, skipped, closed, clockOffset: reply.now - Date.now() });
    for (const unit of reply.units ?? []) {
      if (!this.units.has(unit.position)) this.units.set(unit.position, { ...unit, source: reply.sources[unit.source] });
      for (const [field, answer] of Object.entries(unit.answers)) this.apply({ position: unit.position, field, ...answer });
    }
    const waiting = this.outbox?.all() ?? [];
    for (const event of waiting) this.apply(event);
    if (!waiting.length) this.done = reply.done;
    if (!closed && this.wasClosed) this.refused.clear();
    this.wasClosed = closed;
  }

  // The nearest position that should be at hand and isn't.
  gap() {
    const last = Math.min(this.total - 1, this.position + REFILL_AHEAD);
    for (let p = Math.max(0, this.position - 5); p <= last; p++) if (!this.units.has(p)) return p;
    return null;
  }

  unsent() {
    return this.outbox.all().filter((event) => !this.refused.has(event));
  }

  syncIn(delay) {
    clearTimeout(this.timer);
    if (this.outbox) this.timer = setTimeout(() => this.sync(), delay);
  }

  async sync() {
    if (this.busy || this.invalid) return;
    const events = this.unsent().slice(0, EVENTS_A_REQUEST);
    const around = this.gap() ?? (this.stale ? this.position : null);
    if (!events.length && around === null) return;
    this.busy = true;
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ token: this.token, events, around }),
        signal: AbortSignal.timeout(TIMEOUT_MS * (1 + Math.min(this.failures ?? 0, 6))),
      });
      this.invalid = response.status === 403;
      const reply = await response.json();
      events.forEach((event, index) => (reply.saved[index] ? this.outbox.remove(event) : this.refused.add(event)));
      this.receive(reply);
      this.stale &&= around === null;
      this.failures = 0;
    } catch {
      this.failures = (this.failures ?? 0) + 1;
    }
    this.busy = false;
    this.syncIn(this.failures ? RETRY_MS : 0);
    this.onChange();
  }

  // Fetches what another device may have answered meanwhile.
  refresh() {
    this.stale = true;
    this.syncIn(0);
  }
}
