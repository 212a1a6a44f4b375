// Everything is drawn with textContent, so a digest is never read as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function drawTable(table, cellsById) {
  const head = element("tr", "", ...table.columns.map((name) => element("th", "", name)));
  const rows = table.rows.map((row) =>
    element("tr", row.strong ? "strong" : "", ...row.cells.map((cell) => drawCell(cell, cellsById))),
  );
  return element("table", "", element("caption", "", table.title), head, ...rows);
}

function drawCell({ id, text, shade }, cellsById) {
  const cell = element("td", "", text);
  if (shade !== null) {
    cell.classList.add("shaded");
    cell.style.setProperty("--shade", shade);
    cell.title = `p = ${shade.toFixed(2)}`;
  }
  cellsById.set(id, cell);
  return cell;
}

function drawStretch(stretch, follow) {
  if (!stretch.verdict) return stretch.text;
  const link = element("a", `claim ${stretch.verdict}`, stretch.text);
  link.href = "#";
  link.title = stretch.note;
  link.onclick = (event) => {
    event.preventDefault();
    follow(link, stretch);
  };
  return link;
}

function drawText(text, follow) {
  const counts = text.counts.map((count) => element("span", `count ${count.verdict}`, count.text));
  const body = element("p", "digest", ...text.stretches.map((stretch) => drawStretch(stretch, follow)));
  return element("section", "", element("header", "", element("h4", "", text.title), ...counts), body);
}

export default function ({ data, parentElement }) {
  const cellsById = new Map();
  const note = element("p", "note", data.hint);
  note.setAttribute("role", "status");
  const tables = element("div", "tables", ...data.tables.map((table) => drawTable(table, cellsById)));

  function follow(link, stretch) {
    for (const node of parentElement.querySelectorAll(".chosen")) node.classList.remove("chosen");
    const cells = stretch.cells.map((id) => cellsById.get(id));
    for (const node of [link, ...cells]) node.classList.add("chosen");
    note.textContent = stretch.note;
    if (cells.length) {
      // Only the tables move, so that the claim stays under the pointer.
      const top = cells[0].closest("table").offsetTop;
      const below = cells[0].offsetTop + cells[0].offsetHeight * 3 - tables.clientHeight;
      const beyond = cells[0].offsetLeft + cells[0].offsetWidth - tables.clientWidth;
      tables.scrollTo({ top: top + Math.max(below, 0), left: Math.max(beyond, 0) });
    }
  }

  const texts = element("div", "texts", ...data.texts.map((text) => drawText(text, follow)));
  parentElement.querySelector(".sheet")?.remove();
  parentElement.append(element("div", "sheet", texts, element("div", "records", note, tables)));
}
