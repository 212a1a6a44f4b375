const SEGMENTER = Intl.Segmenter && new Intl.Segmenter("ja", { granularity: "word" });
// Without a segmenter, Japanese is cut where its script changes.
const ROUGH_WORDS = /\p{sc=Han}+|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|\s+|[^]/gu;

// A text cut into words, a run of which is selected by keys, by dragging, or by tapping its two ends.
class WordSelection {
  constructor(card, onPick) {
    Object.assign(this, { card, onPick, anchor: null, head: null });
    const segments = SEGMENTER ? Array.from(SEGMENTER.segment(card.text), ({ segment }) => segment) : (card.text.match(ROUGH_WORDS) ?? []);
    let offset = 0; // In code points, as the server counts.
    this.pieces = segments.map((text) => ({ text, start: offset, end: (offset += [...text].length), node: el("span", {}, text) }));
    this.words = this.pieces.filter(({ text }) => text.trim());
    this.words.forEach(({ node }, index) => (node.dataset.word = index));
  }

  // Puts its words in the card, and listens there. Another question about the same text may take it over.
  attach() {
    const { words } = this.card;
    if (words.selection === this) return;
    words.selection = this;
    words.className = "markable";
    words.replaceChildren(...this.pieces.map(({ node }) => node));
    const wordAt = ({ target }) => Number(target.dataset?.word ?? NaN);
    words.onpointerdown = (event) => {
      this.touch = event.pointerType === "touch";
      if (this.touch || event.button || isNaN(wordAt(event))) return;
      this.dragging = true;
      this.onPick(wordAt(event), event.shiftKey);
    };
    words.onpointerover = (event) => {
      this.dragging &&= event.buttons === 1;
      if (!this.dragging || isNaN(wordAt(event))) return;
      this.onPick(wordAt(event), true);
    };
    // A finger that drags is scrolling, so a second tap stretches the selection instead.
    words.onclick = (event) => {
      this.dragging = false;
      if (!this.touch || isNaN(wordAt(event))) return;
      const stretch = this.tapped === this.head && this.anchor === this.head && this.head !== null;
      this.onPick(wordAt(event), stretch);
      this.tapped = stretch ? undefined : wordAt(event);
    };
  }

  // The selected characters.
  get range() {
    if (this.head === null) return null;
    const [first, last] = [this.anchor, this.head].sort((a, b) => a - b);
    return { start: this.words[first].start, end: this.words[last].end };
  }

  moveTo(index, stretch) {
    if (!this.words.length) return;
    this.head = Math.min(this.words.length - 1, Math.max(0, index));
    if (!stretch || this.anchor === null) this.anchor = this.head;
  }

  cover({ start, end }) {
    this.moveTo(this.words.findIndex((word) => word.end > start));
    this.moveTo(this.words.filter((word) => word.start < end).length - 1, true);
  }

  // The word nearest to the head on the line above or below.
  beyondLine(direction) {
    const from = this.words[this.head].node.getBoundingClientRect();
    let best = { index: this.head, gap: Infinity };
    for (let index = this.head + direction; this.words[index]; index += direction) {
      const { top, left } = this.words[index].node.getBoundingClientRect();
      if (Math.abs(top - from.top) < from.height / 2) continue;
      if (Math.abs(top - (best.top ?? top)) > from.height / 2) break;
      if (Math.abs(left - from.left) < best.gap) best = { index, top, gap: Math.abs(left - from.left) };
    }
    return best.index;
  }

  keys(onMove) {
    const along = (sign) => this.head + sign * (getComputedStyle(this.card.pane).direction === "rtl" ? -1 : 1);
    const targets = {
      arrowleft: () => along(-1),
      arrowright: () => along(1),
      arrowup: () => this.beyondLine(-1),
      arrowdown: () => this.beyondLine(1),
      home: () => 0,
      end: () => Infinity,
    };
    return Object.fromEntries(Object.entries(targets).flatMap(([key, target]) => [false, true].map((stretch) => [
      stretch ? `shift+${key}` : key,
      repeatable(() => onMove(this.head === null && key !== "end" ? 0 : target(), stretch)),
    ])));
  }

  reveal() {
    if (this.head !== null) this.words[this.head].node.scrollIntoView({ block: "nearest" });
  }
}
