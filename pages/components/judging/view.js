// Strings become text nodes, never markup, so users' text stays text.
function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function keyButton(key, label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, el("kbd", {}, key), el("span", {}, label));
}

function sourceView(source, say) {
  const table = ({ title, columns, rows, strong_rows }) =>
    el("div", { class: "panel" },
      el("h3", {}, say(title)),
      el("table", {},
        el("thead", {}, el("tr", {}, columns.map((column) => el("th", { scope: "col" }, say(column))))),
        el("tbody", {}, rows.map((cells, index) =>
          el("tr", strong_rows.includes(index) ? { class: "strong" } : {}, cells.map((cell) => el("td", {}, cell)))))));
  return [
    source.text && el("h3", {}, say(WORDS.source)),
    source.text && el("p", { "data-role": "source" }, source.text),
    ...source.panels.map(table),
  ].filter(Boolean);
}

function textView(unit, say) {
  const inDocument = Boolean(unit.before || unit.after);
  return [
    el("h3", {}, say(WORDS.text), SKIP in unit.answers && !unit.answered && ` (${say(WORDS.skipped)})`),
    el("p", { class: inDocument ? "text document" : "text" },
      unit.before && `${unit.before} `,
      el(inDocument ? "mark" : "span", { "data-role": "text" }, unit.text),
      unit.after && ` ${unit.after}`),
  ];
}

function criterionView(criterion, unit, active, say, choose) {
  const option = ({ key, value, text }) => {
    // On a scale whose values aren't the keys, the value is shown too.
    const showValue = typeof value === "number" ? String(value) !== key : !say(text);
    const label = [showValue && String(value), say(text)].filter(Boolean).join(": ");
    const hint = unit.suggestions[criterion.name] === value && el("em", {}, say(WORDS.suggested));
    const chosen = unit.answers[criterion.name]?.value === value;
    return keyButton(key, [label, hint], () => choose(value), { "aria-pressed": chosen, "data-value": value });
  };
  const bare = criterion.options.every(({ text }) => !say(text));
  return el("fieldset", { class: `${active ? "active" : ""} ${bare ? "bare" : ""}` },
    el("legend", {}, say(criterion.question)),
    criterion.options.map(option));
}

function statusOf(queue) {
  if (!queue.outbox) return ["preview"];
  const waiting = queue.unsent().length;
  if (waiting && (queue.failures || queue.invalid)) return [queue.outbox.durable ? "offline" : "fragile", waiting];
  if (waiting) return ["sending"];
  if (queue.refused.size) return ["refused", queue.refused.size];
  return queue.done || queue.failures === 0 ? ["saved"] : [];
}
