// Answers that the server has not yet confirmed. Each has its own key in localStorage, so a reload keeps
// them and two tabs never write over each other.
class Outbox {
  constructor(name) {
    this.prefix = `pressbox:${name}:`;
    this.events = new Map();
    this.durable = true;
    this.store((storage) => {
      for (const key of Object.keys(storage)) this.adopt(key, storage.getItem(key));
    });
  }

  keyOf(event) {
    return `${this.prefix}${event.position}:${event.at}:${event.field}`;
  }

  // Takes on what an earlier visit or another tab stored, so that whichever tab stays open sends it.
  adopt(key, stored) {
    if (!stored || !key?.startsWith(this.prefix)) return null;
    const event = JSON.parse(stored);
    this.events.set(key, event);
    return event;
  }

  add(event) {
    this.events.set(this.keyOf(event), event);
    this.store((storage) => storage.setItem(this.keyOf(event), JSON.stringify(event)));
  }

  remove(event) {
    this.events.delete(this.keyOf(event));
    this.store((storage) => storage.removeItem(this.keyOf(event)));
  }

  all() {
    return [...this.events.values()];
  }

  store(action) {
    try {
      action(localStorage);
    } catch {
      this.durable = false; // Storage is blocked or full. The answers are still sent from memory.
    }
  }
}
