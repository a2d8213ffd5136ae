/**
 * @typedef {object} Item A change, as items.go writes it.
 * @property {string} id
 * @property {number} seq The plan's sequence number if it is an action, and otherwise the event's.
 * @property {number} time Milliseconds since 1970.
 * @property {string} [replica]
 * @property {string} lane
 * @property {string} namespace The object's.
 * @property {string[]} concerns The namespaces whose filter shows it.
 * @property {string} object
 * @property {string} verb
 * @property {string} summary
 * @property {string[]} sorts Those of SORTS that show it. The first gives its colour.
 * @property {boolean} [action] It is an action of one of argolog's plans.
 * @property {boolean} [restarts]
 * @property {number[]} [causes] Sequence numbers of events.
 * @property {number[]} [events] Those of the events that show it.
 * @property {string} [reason]
 * @property {string} [state] The outcome in a word or two.
 * @property {string} [outcome]
 * @property {number} [acted] The outcome's sequence number.
 * @property {string} [next] The id of the change that ended its hold.
 * @property {string[]} [diff] Lines that start with their mark, after four spaces if they are nested.
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
const boxes = [...byId("sorts").querySelectorAll("input")];

/**
 * @param {Item} item
 * @returns {Record<string, string>} The texts of its row in the list, by class.
 */
function cellsOf(item) {
  const { verb, object, namespace } = item;
  return { verb, object, namespace, time: moment(item.time).slice(5), why: item.reason ?? item.summary, state: item.state ?? "" };
}

/** Page keeps the filters, the address, the list, the timeline and the detail in step. */
class Page {
  /** @param {{items: Item[], notes: string[], unmasked: boolean}} data */
  constructor({ items, notes, unmasked }) {
    this.all = items;
    /** @type {Item[]} The changes that pass the filters, newest first. */
    this.shown = [];
    /** @type {Item | undefined} */
    this.selected = undefined;
    /** @type {string[] | undefined} What a search looks at in each change, once there has been one. */
    this.texts = undefined;
    this.timeline = new Timeline(/** @type {HTMLCanvasElement} */ (byId("timeline")), items, (item) => this.choose(item));
    this.detail = new Detail(byId("detail"), items, (item) => this.choose(item));
    this.address = new Address((view) => this.restore(view));
    byId("unmasked").hidden = !unmasked;
    byId("chart").toggleAttribute("open", matchMedia("(width > 760px) and (height > 500px)").matches);
    for (const note of notes) byId("notes").append(element("li", {}, note));
    for (const name of [...new Set(items.flatMap((item) => item.concerns))].sort()) byId("namespace").append(element("option", {}, name));
    for (const name of lanesOf(items)) byId("lane").append(element("option", {}, name));
    this.listen();
    this.restore(this.address.read());
  }

  /**
   * @param {Item} item
   * @returns {string} All that its row and its detail say of it, and what the filters know it by.
   */
  searchable(item) {
    const { facts, sections } = this.detail.describe(item);
    const detail = sections.flatMap(({ title, text, diff }) => [title, text, ...diff ?? []]);
    const sorts = boxes.filter((box) => item.sorts.includes(box.value)).map((box) => box.parentElement?.textContent);
    return [...Object.values(cellsOf(item)), item.summary, facts, ...detail, ...item.concerns, item.lane, ...sorts].join("\n").toLowerCase();
  }

  listen() {
    document.addEventListener("input", (event) => { this.filter(); this.remember(event.target === byId("search") ? "typing" : ""); });
    document.addEventListener("keydown", (event) => this.press(event));
    byId("list").addEventListener("scroll", () => this.drawRows());
    byId("theme").addEventListener("click", () => this.switchTheme());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.timeline.draw());
    new ResizeObserver(() => this.timeline.draw()).observe(byId("chart"));
    new ResizeObserver(() => this.drawRows()).observe(byId("list"));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.tagName === "SELECT") return;
    if (target.id === "search" && !["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
    if (target.id === "search") return byId("list").focus();
    if (byId("detail").contains(target) && event.key.length > 1) return; // the arrows scroll it
    const screen = Math.floor(byId("list").clientHeight / this.rowHeight());
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowDown: () => this.move(1), j: () => this.move(1), ArrowUp: () => this.move(-1), k: () => this.move(-1),
      PageDown: () => this.move(screen), PageUp: () => this.move(-screen), End: () => this.move(Infinity), Home: () => this.move(-Infinity),
      "+": () => this.timeline.zoom(0.5), "=": () => this.timeline.zoom(0.5), "-": () => this.timeline.zoom(2), 0: () => this.timeline.zoom(Infinity),
      c: () => this.choose((this.selected && this.detail.causesOf(this.selected)[0]) ?? this.selected),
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

  /** @param {View} view What it names that is not in this report is said to be missing, and nothing else is opened in its place. */
  restore(view) {
    const missing = [];
    field("search").value = view.search;
    for (const [id, name, value] of [["namespace", "namespace", view.namespace], ["lane", "component", view.component]]) {
      field(id).value = value;
      if (field(id).value === value) continue;
      field(id).value = "";
      missing.push(`${name} ${value}`);
    }
    for (const box of boxes) box.checked = !view.hide.split(",").includes(box.value);
    this.filter();
    const asked = this.detail.byId.get(view.change);
    if (view.change && !asked) missing.push(`change ${view.change}`);
    this.select(view.change ? asked : this.shown[0]);
    byId("missing").textContent = missing.length > 0 ? `This report has no ${missing.join(" and no ")}, which the address asks for.` : "";
  }

  /** @param {string} gesture See Address.write. */
  remember(gesture) {
    byId("missing").textContent = "";
    this.address.write({
      search: field("search").value, namespace: field("namespace").value, component: field("lane").value,
      hide: boxes.filter((box) => !box.checked).map((box) => box.value).join(), change: this.selected?.id ?? "",
    }, gesture);
  }

  filter() {
    const words = field("search").value.toLowerCase().match(/\S+/g) ?? [], namespace = field("namespace").value, lane = field("lane").value;
    const sorts = boxes.filter((box) => box.checked).map((box) => box.value);
    const texts = words.length > 0 ? this.texts ??= this.all.map((item) => this.searchable(item)) : [];
    this.shown = this.all.filter((item, i) => item.sorts.some((sort) => sorts.includes(sort)) && (!lane || item.lane === lane) &&
      (!namespace || item.concerns.includes(namespace)) && words.every((word) => texts[i].includes(word))).reverse();
    this.timeline.fill(this.shown);
    const total = this.all.length, part = this.shown.length < total ? `${this.shown.length} of ` : "";
    const span = total > 0 ? `, ${period(this.all[0].time, this.all[total - 1].time)}` : "";
    byId("count").replaceChildren(`${part}${total} ${total === 1 ? "change" : "changes"}`, element("span", {}, span));
    byId("rows").style.height = `calc(${this.shown.length} * var(--row))`;
    this.select(this.selected && this.shown.includes(this.selected) ? this.selected : this.shown[0]);
  }

  /** @param {number} rows */
  move(rows) {
    const index = this.selected ? this.shown.indexOf(this.selected) : -1;
    this.choose(this.shown[Math.min(Math.max(index + rows, 0), this.shown.length - 1)], "moving");
  }

  /**
   * Selects a change because the reader asked for it.
   * @param {Item | undefined} item
   * @param {string} [gesture]
   */
  choose(item, gesture = "") {
    this.select(item);
    this.remember(gesture);
  }

  /** @param {Item | undefined} item */
  select(item) {
    this.selected = item;
    const list = byId("list"), index = item ? this.shown.indexOf(item) : -1, height = this.rowHeight();
    if (index >= 0) list.scrollTop = Math.min(Math.max(list.scrollTop, (index + 1) * height - list.clientHeight), index * height);
    list.setAttribute("aria-activedescendant", index >= 0 ? `row-${index}` : "");
    this.drawRows();
    this.timeline.mark(item);
    this.detail.show(item);
  }

  /** @returns {number} In pixels. It depends on the width of the window. */
  rowHeight() { return parseFloat(getComputedStyle(byId("list")).getPropertyValue("--row")); }

  /** Only the rows in view exist. */
  drawRows() {
    const list = byId("list"), height = this.rowHeight(), first = Math.max(Math.floor(list.scrollTop / height) - 5, 0);
    const inView = this.shown.slice(first, first + Math.ceil(list.clientHeight / height) + 10);
    byId("rows").replaceChildren(...inView.map((item, i) => this.row(item, first + i)));
  }

  /**
   * @param {Item} item
   * @param {number} index
   * @returns {HTMLElement}
   */
  row(item, index) {
    const texts = cellsOf(item);
    /** @type {(name: string) => HTMLElement} */
    const cell = (name) => element("span", { class: name, title: texts[name] }, texts[name]);
    const row = element("div", {
      id: `row-${index}`, class: `row ${item.sorts[0]}`, role: "option", style: `top: calc(${index} * var(--row))`,
      "aria-selected": String(item === this.selected), "aria-posinset": String(index + 1), "aria-setsize": String(this.shown.length),
    });
    row.append(
      element("i", {}), element("b", {}, cell("verb"), " ", cell("object")), cell("namespace"),
      element("time", {}, texts.time), cell("why"), cell("state"));
    row.addEventListener("click", () => this.choose(item));
    return row;
  }
}

new Page(JSON.parse(byId("data").textContent ?? ""));
