const WIDTH = 380;
const HEIGHT = 290;
const MARGIN = 14;

function scale(values, length) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) => MARGIN + (high > low ? (value - low) / (high - low) : 0.5) * (length - 2 * MARGIN);
}

function place(points) {
  const across = scale(points.map((point) => point.x), WIDTH);
  const down = scale(points.map((point) => point.y), HEIGHT);
  const heaviest = Math.max(...points.map((point) => point.weight));
  return points.map((point) => ({
    ...point,
    x: across(point.x),
    y: down(point.y),
    radius: 3.5 + 8 * Math.sqrt(point.weight / heaviest),
  }));
}

// Points that overlap push each other apart, so that every one can be clicked.
function spread(points) {
  for (let round = 0; round < 20; round++) {
    for (let first = 0; first < points.length; first++) {
      for (let second = 0; second < first; second++) {
        const a = points[first], b = points[second];
        const dx = a.x - b.x || 0.1, dy = a.y - b.y || 0.1;
        const push = ((a.radius + b.radius + 1) / Math.sqrt(dx * dx + dy * dy) - 1) / 2;
        if (push <= 0) continue;
        a.x += dx * push; a.y += dy * push;
        b.x -= dx * push; b.y -= dy * push;
      }
    }
    for (const point of points) {
      point.x = Math.min(Math.max(point.x, MARGIN), WIDTH - MARGIN);
      point.y = Math.min(Math.max(point.y, MARGIN), HEIGHT - MARGIN);
    }
  }
  return points;
}

function drawPoint({ id, x, y, radius, label, flagged, chosen, muted }) {
  const corners = `${x},${y - radius * 1.2} ${x + radius * 1.2},${y + radius} ${x - radius * 1.2},${y + radius}`;
  const mark = flagged ? svg("polygon", { points: corners }) : svg("circle", { cx: x, cy: y, r: radius });
  mark.append(svg("title", {}, label));
  mark.dataset.id = id;
  mark.classList.toggle("chosen", chosen);
  mark.classList.toggle("muted", muted);
  return mark;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const marks = spread(place(data.points)).map(drawPoint);
  const map = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": data.legend }, ...marks);
  map.onclick = ({ target }) => target.dataset.id && setTriggerValue("picked", [Number(target.dataset.id)]);
  rootOf(parentElement, "map").replaceChildren(el("figure", {}, map, el("figcaption", {}, data.legend)));
}
