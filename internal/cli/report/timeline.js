const GUTTER = 148, MARGIN = 20, AXIS = 26, LANE = 20, RADIUS = 4.5;
const TICKS = [10, 50, 200, SECOND, 5 * SECOND, 15 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY];
/** The sorts of change, in the order of drawing, so that the grave ones stay on top. */
const SORTS = ["write", "others", "step", "held", "restart", "repair", "recover", "fail", "failed"];

/**
 * Lists the lanes that some changes are in, from top to bottom.
 * @param {Item[]} items
 * @returns {string[]}
 */
function lanesOf(items) {
  const first = ["applications", "instance", "inputs"], lanes = [...new Set(items.map((item) => item.lane))].sort();
  return [...first.filter((lane) => lanes.includes(lane)), ...lanes.filter((lane) => !first.includes(lane))];
}

/** Timeline draws the changes on a canvas, which stays quick where thousands of elements would not. */
class Timeline {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Item[]} all Every change, oldest first.
   * @param {(item: Item) => void} select
   */
  constructor(canvas, all, select) {
    this.canvas = canvas;
    /** @type {string[]} */
    this.lanes = [];
    const from = all[0]?.time ?? Date.now(), to = all.at(-1)?.time ?? from, slack = Math.max((to - from) / 50, 50);
    this.whole = { from: from - slack, to: to + slack };
    this.view = { ...this.whole };
    /** @type {Item[]} */
    this.items = [];
    /** @type {Item | undefined} */
    this.selected = undefined;
    this.listen(select);
  }

  /** @param {Item[]} items The changes to draw. Only their lanes are shown. */
  fill(items) {
    this.items = items;
    this.lanes = lanesOf(items);
    this.canvas.style.height = `${AXIS + this.lanes.length * LANE + 4}px`;
  }

  /** @param {(item: Item) => void} select */
  listen(select) {
    let dragged = 0;
    this.canvas.addEventListener("pointerdown", () => { dragged = 0; });
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1) return;
      dragged += Math.abs(event.movementX);
      this.show(this.view.from - event.movementX * this.scale(), this.view.to - this.view.from);
    });
    this.canvas.addEventListener("click", (event) => {
      const item = dragged < 4 && this.nearest(event.offsetX, event.offsetY);
      if (item) select(item);
    });
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(event.deltaY / 300), this.view.from + (event.offsetX - GUTTER) * this.scale());
    }, { passive: false });
  }

  /** @returns {number} Milliseconds to a pixel. */
  scale() { return (this.view.to - this.view.from) / Math.max(this.canvas.clientWidth - GUTTER - MARGIN, 1); }

  /**
   * @param {string} lane
   * @returns {number}
   */
  y(lane) { return AXIS + (this.lanes.indexOf(lane) + 0.5) * LANE; }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Item | undefined} The change under the pointer, and of several the one drawn on top.
   */
  nearest(x, y) {
    const lane = this.lanes[Math.floor((y - AXIS) / LANE)], scale = this.scale();
    /** @type {(item: Item) => number} */
    const distance = (item) => Math.round(Math.abs(GUTTER + (item.time - this.view.from) / scale - x));
    return this.items.filter((item) => item.lane === lane && distance(item) <= 3 * RADIUS)
      .sort((a, b) => distance(a) - distance(b) || SORTS.indexOf(b.sorts[0]) - SORTS.indexOf(a.sorts[0]))[0];
  }

  /**
   * @param {number} factor By how much the span grows.
   * @param {number} [around] The moment that stays in place.
   */
  zoom(factor, around = this.selected?.time ?? this.view.to) {
    const before = this.view.to - this.view.from;
    const span = Math.min(Math.max(before * factor, 50), this.whole.to - this.whole.from);
    this.show(around - (around - this.view.from) * span / before, span);
  }

  /**
   * @param {number} from
   * @param {number} span
   */
  show(from, span) {
    from = Math.min(Math.max(from, this.whole.from), this.whole.to - span);
    this.view = { from, to: from + span };
    this.draw();
  }

  /** @param {Item | undefined} item The change to mark and bring into view. */
  mark(item) {
    this.selected = item;
    const { from, to } = this.view;
    this.show(item && (item.time < from || item.time > to) ? item.time - (to - from) / 2 : from, to - from);
  }

  /**
   * @param {string} name A colour of the style sheet.
   * @returns {string} What it is in the present theme.
   */
  colour(name) {
    this.canvas.style.color = `var(--${name})`;
    return getComputedStyle(this.canvas).color;
  }

  draw() {
    const { canvas } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    this.lanes.forEach((lane, i) => {
      pen.fillStyle = this.colour(i % 2 ? "paper" : "shade");
      pen.fillRect(0, AXIS + i * LANE, canvas.clientWidth, LANE);
      pen.fillStyle = this.colour("ink");
      pen.fillText(lane, 16, this.y(lane), GUTTER - 24);
    });
    this.drawAxis(pen);
    this.drawMarks(pen);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawAxis(pen) {
    const scale = this.scale(), step = TICKS.find((tick) => tick / scale >= 100) ?? 365 * DAY;
    const offset = new Date(this.view.from).getTimezoneOffset() * MINUTE;
    const [start, end] = step >= DAY ? [0, 10] : step >= HOUR ? [5, 16] : step >= MINUTE ? [11, 16] : step >= SECOND ? [11, 19] : [11, 23];
    pen.fillStyle = this.colour("faint");
    pen.fillText(zone(this.view.from), 16, AXIS / 2);
    pen.textAlign = "center";
    for (let time = Math.ceil((this.view.from - offset) / step) * step + offset; time <= this.view.to; time += step) {
      const x = Math.round(GUTTER + (time - this.view.from) / scale);
      pen.fillStyle = this.colour("rule");
      pen.fillRect(x, AXIS - 4, 1, this.lanes.length * LANE + 4);
      pen.fillStyle = this.colour("faint");
      pen.fillText(stamp(time).slice(start, end), Math.min(x, this.canvas.clientWidth - 40), AXIS / 2);
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawMarks(pen) {
    const scale = this.scale(), { from, to } = this.view;
    const visible = this.items.filter((item) => item.time >= from && item.time <= to);
    for (const sort of SORTS) {
      pen.fillStyle = this.colour(sort);
      /** @type {Set<number>} */
      const drawn = new Set();
      for (const item of visible.filter((item) => item.sorts[0] === sort)) {
        const x = Math.round(GUTTER + (item.time - from) / scale), y = this.y(item.lane), spot = y * 1e5 + (x >> 1);
        if (drawn.has(spot)) continue;
        drawn.add(spot);
        pen.beginPath();
        pen.roundRect(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS, sort === "others" ? 0 : RADIUS);
        pen.fill();
      }
    }
    if (!this.selected || !visible.includes(this.selected)) return;
    pen.strokeStyle = this.colour("ink");
    pen.lineWidth = 1.5;
    pen.beginPath();
    pen.arc(GUTTER + (this.selected.time - from) / scale, this.y(this.selected.lane), RADIUS + 3.5, 0, 2 * Math.PI);
    pen.stroke();
  }
}

