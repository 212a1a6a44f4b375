const COMPARISON_WORDS = {
  tie: ["They are equally good", "どれも同程度"],
  best: ["Best", "最もよい"],
  worst: ["Worst", "最も悪い"],
  place: ["No. {0}", "{0} 位"],
  pickBest: ["First choose the best.", "まず、最もよいものを選びます。"],
  pickWorst: ["Now choose the worst.", "次に、最も悪いものを選びます。"],
  pickNext: ["Choose the best of the rest.", "残りのうち、最もよいものを選びます。"],
};

// The best, the best and the worst, or a ranking: texts are picked in turn until the order is known.
class Picks extends Widget {
  build() {
    const { criterion, cards, say } = this;
    this.picked = this.draft() ?? [];
    this.verdicts = cards.map(() => el("b", {}));
    this.buttons = cards.map((_, slot) =>
      keyButton(String(slot + 1), [say(WORDS.numbered, slot + 1), this.verdicts[slot]], () => this.pick(slot), { "data-value": slot + 1 }));
    this.tieButton = criterion.tie && keyButton("0", say(COMPARISON_WORDS.tie), () => this.tie(), { "data-value": "tie" });
    this.hint = el("p", { class: "hint" });
    return [el("div", { class: "row picks" }, this.buttons, this.tieButton), this.needed > 1 && this.hint];
  }

  get needed() {
    return Math.min(this.cards.length - 1, { best: 1, "best-worst": 2, ranking: Infinity }[this.criterion.form]);
  }

  ranks() {
    const { picked, cards, criterion } = this;
    const rankOf = (turn) => (criterion.form === "best-worst" && turn === 1 ? cards.length : turn + 1);
    const rest = criterion.form === "ranking" ? cards.length : 2;
    return cards.map((_, slot) => (picked.includes(slot) ? rankOf(picked.indexOf(slot)) : rest));
  }

  // Picking a text again takes it back, with those picked after it.
  pick(slot) {
    const turn = this.picked.indexOf(slot);
    this.picked = turn < 0 ? [...this.picked, slot] : this.picked.slice(0, turn);
    if (this.picked.length < this.needed) {
      this.keep(this.picked);
      return this.activate();
    }
    const ranks = this.ranks();
    this.picked = [];
    this.give(ranks);
  }

  tie() {
    this.give(this.cards.map(() => 1));
  }

  keys() {
    return {
      ...Object.fromEntries(this.cards.map((_, slot) => [slot + 1, () => this.pick(slot)])),
      ...(this.criterion.tie && { 0: () => this.tie() }),
      ...(this.picked.length && { backspace: () => this.pick(this.picked.at(-1)) }),
    };
  }

  verdict(rank) {
    const { form } = this.criterion;
    if (form === "ranking") return this.say(COMPARISON_WORDS.place, rank);
    if (rank === 1) return this.say(COMPARISON_WORDS.best);
    return form === "best-worst" && rank === this.cards.length ? this.say(COMPARISON_WORDS.worst) : "";
  }

  update(active) {
    const { picked, criterion } = this;
    const ranks = picked.length ? this.ranks().map((rank, slot) => picked.includes(slot) && rank) : (this.answer() ?? []);
    const tied = ranks.length > 0 && ranks.every((rank) => rank === 1);
    this.cards.forEach((card, slot) => {
      const verdict = ranks[slot] && !tied ? this.verdict(ranks[slot]) : "";
      setPressed(this.buttons[slot], Boolean(verdict));
      this.verdicts[slot].textContent = criterion.form === "best" ? "" : verdict;
      if (active) card.badge.textContent = criterion.form === "best" ? "" : verdict;
    });
    if (this.tieButton) setPressed(this.tieButton, tied);
    const { pickBest, pickNext, pickWorst } = COMPARISON_WORDS;
    this.hint.textContent = this.say(!picked.length ? pickBest : criterion.form === "ranking" ? pickNext : pickWorst);
  }
}

WIDGETS.comparison = class {
  static help = [
    "To choose a text, press its number or click its button. Backspace takes back a choice. For scores, type each number and press Enter, or drag.",
    "文章を選ぶには、その番号のキーを押すかボタンをクリックします。Backspace で取り消せます。点数は、数字を入力して Enter を押すか、ドラッグします。",
  ];

  constructor(context) {
    return new (context.criterion.form === "scores" ? Sliders : Picks)(context);
  }
};
