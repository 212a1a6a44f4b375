const SHORT_CHARACTERS = 8;

function drawRow(row, data, pick) {
  const cells = row.cells.map((cell) => el("td", { class: `${typeof cell} ${String(cell).length <= SHORT_CHARACTERS ? "short" : ""}` }, String(cell)));
  const line = Object.assign(el("tr", {}, cells), { row });
  line.classList.toggle("muted", row.muted);
  line.ariaSelected = row.chosen;
  if (data.ticks) {
    const box = el("input", { type: "checkbox", checked: row.chosen, "aria-label": row.id });
    line.prepend(el("td", { class: "tick" }, box));
  }
  if (data.clickable) {
    line.tabIndex = 0;
    line.onclick = (event) => pick(line, event.target.closest(".tick"));
    line.onkeydown = (event) => event.key === "Enter" && line.click();
  }
  return line;
}

function drawHead(data, sortBy) {
  const titles = data.columns.map((title, column) => {
    const button = el("button", { onclick: () => sortBy(column) }, title);
    return el("th", { class: typeof data.rows[0]?.cells[column] }, button);
  });
  return el("thead", {}, el("tr", {}, ...(data.ticks ? [el("th")] : []), ...titles));
}

function reveal(frame, line) {
  const hidden = line && (line.offsetTop < frame.scrollTop + 20 || line.offsetTop > frame.scrollTop + frame.clientHeight - 20);
  if (hidden) frame.scrollTop = line.offsetTop - frame.clientHeight / 2;
}

export default function ({ data, parentElement, setTriggerValue }) {
  // The frame outlives each drawing, and keeps the scroll position and the sort order.
  const frame = rootOf(parentElement, "frame");
  const lines = data.rows.map((row) => drawRow(row, data, pick));
  const body = el("tbody");
  const chosen = () => lines.filter((line) => line.ariaSelected === "true");

  function pick(clicked, isTick) {
    const ticked = new Set(isTick ? chosen() : []);
    if (!ticked.delete(clicked)) ticked.add(clicked);
    for (const line of lines) {
      line.ariaSelected = ticked.has(line);
      if (data.ticks) line.querySelector("input").checked = ticked.has(line);
    }
    setTriggerValue("picked", chosen().map((line) => line.row.id));
  }

  function arrange() {
    const [column, direction] = frame.order ?? [0, 0];
    const compare = (a, b) => (a > b) - (a < b);
    body.append(...lines.toSorted((a, b) => direction * compare(a.row.cells[column], b.row.cells[column])));
  }

  function sortBy(column) {
    frame.order = [column, frame.order?.[0] === column ? -frame.order[1] : -1];
    arrange();
  }

  const focused = parentElement.activeElement?.closest("tr")?.row?.id;
  arrange();
  frame.style.maxHeight = `${data.height}px`;
  frame.replaceChildren(el("table", {}, drawHead(data, sortBy), body));
  lines.find((line) => line.row.id === focused)?.focus({ preventScroll: true });
  if (chosen().length === 1) reveal(frame, chosen()[0]);
}
