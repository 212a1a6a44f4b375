WIDGETS.text = class extends Widget {
  static help = [
    "Write your answer and press Enter. Shift+Enter starts a new line, and Esc returns to the other keys.",
    "回答を書いて Enter を押します。改行は Shift+Enter、ほかのキー操作に戻るには Esc です。",
  ];

  build() {
    const { criterion, say } = this;
    this.box = el("textarea", {
      rows: 3,
      dir: "auto",
      maxlength: criterion.limit,
      placeholder: criterion.optional && say(["Optional", "任意"]),
      "aria-label": say(criterion.question),
      "data-role": "answer",
      onfocus: () => this.activate(),
      oninput: () => {
        this.keep(typedIn(this.box));
        this.update();
      },
    });
    this.box.onEnter = () => this.confirm();
    this.box.value = this.draft() ?? this.answer() ?? "";
    this.button = this.confirmButton(() => this.confirm());
    return [this.box, this.button];
  }

  confirm() {
    if (this.unconfirmed() !== undefined) this.give(this.unconfirmed());
    else this.box.focus();
  }

  unconfirmed() {
    const text = typedIn(this.box).trim();
    if (text || this.criterion.optional) return text;
  }

  keys() {
    return { enter: () => this.confirm(), e: () => this.box.focus() };
  }

  // On a phone the keyboard would cover a text that hasn't been read yet.
  focus() {
    if (!matchMedia("(pointer: coarse)").matches) this.box.focus({ preventScroll: true });
  }

  update() {
    this.button.disabled = this.unconfirmed() === undefined;
  }
};
