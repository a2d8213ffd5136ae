/**
 * @typedef {{mark: string, nested?: boolean, text: string}} Line
 *
 * @typedef {object} Item A change, as report.go writes it.
 * @property {number} seq The plan's sequence number if it is argolog's, and otherwise the event's.
 * @property {number} time Milliseconds since 1970.
 * @property {string} [replica]
 * @property {string} lane
 * @property {string} namespace
 * @property {string} object
 * @property {string} verb
 * @property {string} summary
 * @property {string} sort One of SORTS.
 * @property {boolean} [ours]
 * @property {boolean} [restarts]
 * @property {number} [cause]
 * @property {string} [reason]
 * @property {string} [outcome]
 * @property {Line[]} [diff]
 */

const ROW = 28;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Page keeps the filters, the list, the timeline and the detail in step. */
class Page {
  /** @param {{items: Item[], notes: string[]}} data */
  constructor({ items, notes }) {
    this.all = items;
    /** @type {Item[]} The changes that pass the filters, newest first. */
    this.shown = [];
    /** @type {Item | undefined} */
    this.selected = undefined;
    this.texts = items.map((item) => [item.object, item.summary, ...(item.diff ?? []).map((line) => line.text)].join("\n").toLowerCase());
    this.timeline = new Timeline(/** @type {HTMLCanvasElement} */ (byId("timeline")), items, (item) => this.select(item));
    this.detail = new Detail(byId("detail"), items, (item) => this.select(item));
    for (const note of notes) byId("notes").append(element("li", {}, note));
    for (const name of [...new Set(items.map((item) => item.namespace))].filter(Boolean).sort()) byId("namespace").append(element("option", {}, name));
    for (const name of this.timeline.lanes) byId("lane").append(element("option", {}, name));
    this.listen();
    this.filter();
  }

  listen() {
    document.addEventListener("input", () => this.filter());
    document.addEventListener("keydown", (event) => this.press(event));
    byId("list").addEventListener("scroll", () => this.drawRows());
    byId("theme").addEventListener("click", () => this.switchTheme());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.timeline.draw());
    addEventListener("resize", () => { this.timeline.draw(); this.drawRows(); });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.tagName === "SELECT") return;
    if (target.id === "search" && !["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
    if (target.id === "search") return byId("list").focus();
    if (byId("detail").contains(target) && event.key.length > 1) return; // the arrows scroll it
    const screen = Math.floor(byId("list").clientHeight / ROW);
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowDown: () => this.move(1), j: () => this.move(1), ArrowUp: () => this.move(-1), k: () => this.move(-1),
      PageDown: () => this.move(screen), PageUp: () => this.move(-screen), End: () => this.move(Infinity), Home: () => this.move(-Infinity),
      "+": () => this.timeline.zoom(0.5), "=": () => this.timeline.zoom(0.5), "-": () => this.timeline.zoom(2), 0: () => this.timeline.zoom(Infinity),
      c: () => this.select((this.selected && this.detail.causeOf(this.selected)) ?? this.selected),
      "/": () => byId("search").focus(), t: () => this.switchTheme(),
    };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  switchTheme() {
    const { dataset } = document.documentElement;
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    this.timeline.draw();
  }

  filter() {
    const words = field("search").value.toLowerCase().split(/\s+/), namespace = field("namespace").value, lane = field("lane").value;
    const sorts = [...byId("sorts").querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    this.shown = this.all.filter((item, i) => sorts.includes(item.sort) && (!namespace || item.namespace === namespace) &&
      (!lane || item.lane === lane) && words.every((word) => this.texts[i].includes(word))).reverse();
    this.timeline.items = this.shown;
    const total = this.all.length, part = this.shown.length < total ? `${this.shown.length} of ` : "";
    const span = total > 0 ? `, ${stamp(this.all[0].time).slice(0, 16)} to ${stamp(this.all[total - 1].time).slice(0, 16)}` : "";
    byId("count").textContent = `${part}${total} ${total === 1 ? "change" : "changes"}${span}`;
    byId("rows").style.height = `${this.shown.length * ROW}px`;
    this.select(this.selected && this.shown.includes(this.selected) ? this.selected : this.shown[0]);
  }

  /** @param {number} rows */
  move(rows) {
    const index = this.selected ? this.shown.indexOf(this.selected) : -1;
    this.select(this.shown[Math.min(Math.max(index + rows, 0), this.shown.length - 1)]);
  }

  /** @param {Item | undefined} item */
  select(item) {
    this.selected = item;
    const list = byId("list"), index = item ? this.shown.indexOf(item) : -1;
    if (index >= 0) list.scrollTop = Math.min(Math.max(list.scrollTop, (index + 1) * ROW - list.clientHeight), index * ROW);
    list.setAttribute("aria-activedescendant", index >= 0 ? `row-${index}` : "");
    this.drawRows();
    this.timeline.mark(item);
    this.detail.show(item);
  }

  /** Only the rows in view exist. */
  drawRows() {
    const list = byId("list"), first = Math.max(Math.floor(list.scrollTop / ROW) - 5, 0);
    const rows = this.shown.slice(first, first + Math.ceil(list.clientHeight / ROW) + 10).map((item, i) => {
      const row = element("div", {
        id: `row-${first + i}`, class: `row ${item.sort}`, role: "option", style: `top: ${(first + i) * ROW}px`,
        "aria-selected": String(item === this.selected), "aria-posinset": String(first + i + 1), "aria-setsize": String(this.shown.length),
      }, element("i", {}), element("time", {}, stamp(item.time).slice(5, 19)), element("b", {}, item.object), element("span", {}, item.summary));
      row.addEventListener("click", () => this.select(item));
      return row;
    });
    byId("rows").replaceChildren(...rows);
  }
}

new Page(JSON.parse(byId("data").textContent ?? ""));
