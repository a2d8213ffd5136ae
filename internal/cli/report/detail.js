/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[T]}
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Names a change's object with its namespace, as in "Role argocd-server in team".
 * @param {Item} item
 * @returns {string}
 */
function placed(item) {
  const namespaced = item.namespace && !item.object.startsWith("Namespace ");
  return namespaced ? `${item.object} in ${item.namespace}` : item.object;
}

/**
 * @typedef {object} Section A part of a change's detail.
 * @property {string} title
 * @property {string} [text]
 * @property {string[]} [diff]
 * @property {Item[]} [links] Other changes.
 */

/**
 * Groups changes by the numbers that each has in its replica's log.
 * @param {Item[]} items
 * @param {(item: Item) => number[] | undefined} numbersOf
 * @returns {(near: Item, numbers: number[] | undefined) => Item[]} Finds those with some numbers, in the same log as near.
 */
function indexed(items, numbersOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    for (const key of (numbersOf(item) ?? []).map((seq) => `${seq} ${item.replica}`)) {
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
  }
  return (near, numbers) => [...new Set((numbers ?? []).flatMap((seq) => groups.get(`${seq} ${near.replica}`) ?? []))];
}

/** Detail shows one change: its cause, diff, outcome and plan. */
class Detail {
  /**
   * @param {HTMLElement} panel
   * @param {Item[]} all
   * @param {(item: Item) => void} select
   */
  constructor(panel, all, select) {
    this.panel = panel;
    this.select = select;
    this.byId = new Map(all.map((item) => [item.id, item]));
    this.byEvent = indexed(all, (item) => item.events);
    this.byCause = indexed(all, (item) => item.causes);
    this.byPlan = indexed(all, (item) => item.action ? [item.seq] : []);
  }

  /**
   * @param {Item} item
   * @returns {Item[]} The changes behind it that the report has, the main one first. argolog's own writes can be among them.
   */
  causesOf(item) { return this.byEvent(item, item.causes); }

  /**
   * All that the detail says of a change. A search looks at the same.
   * @param {Item} item
   * @returns {{facts: string, sections: Section[]}}
   */
  describe(item) {
    const facts = `${placed(item)} at ${moment(item.time)}, entry ${item.seq}${item.replica ? ` on ${item.replica}` : ""}`;
    const next = this.byId.get(item.next ?? "");
    /** @type {Section[]} */
    const action = [
      { title: item.causes ? `Cause: event ${item.causes.join(", ")}` : "Cause", text: item.reason, links: this.causesOf(item) },
      {
        title: item.acted ? `Outcome: entry ${item.acted}` : "Outcome",
        text: `${item.outcome}${item.restarts ? "; restarts pods" : ""}`, links: next && [next],
      },
    ];
    const effects = [{ title: "Led to", links: this.byCause(item, item.events) }, { title: "Diff", diff: item.diff }];
    /** @type {Section[]} */
    const sections = item.action ? [...action, ...effects, { title: `Plan ${item.seq}`, links: this.byPlan(item, [item.seq]) }] : effects;
    return { facts, sections: sections.filter((section) => section.text || section.diff || section.links?.length) };
  }

  /** @param {Item | undefined} item */
  show(item) {
    this.panel.scrollTop = 0;
    if (!item) return this.panel.replaceChildren(element("p", {}, "No change to show."));
    const { facts, sections } = this.describe(item);
    this.panel.replaceChildren(element("h2", {}, item.summary), element("p", {}, facts));
    for (const { title, text, diff, links } of sections) {
      this.panel.append(element("h3", {}, title));
      if (text) this.panel.append(element("p", {}, text));
      if (diff) this.panel.append(this.diff(diff));
      for (const other of links ?? []) this.panel.append(this.link(other, item));
    }
  }

  /**
   * @param {string[]} lines
   * @returns {HTMLElement}
   */
  diff(lines) {
    const block = element("pre", {});
    for (const line of lines) block.append(element("span", { "data-mark": line.charAt(line.startsWith("    ") ? 4 : 0) }, line));
    return block;
  }

  /**
   * @param {Item} item
   * @param {Item} shown
   * @returns {HTMLButtonElement}
   */
  link(item, shown) {
    const text = item.action ? `${item.verb} ${placed(item)}, ${item.outcome}` : `${placed(item)}: ${item.summary}`;
    const button = element("button", { type: "button", class: item.sorts[0] }, element("i", {}), text);
    button.disabled = item === shown;
    button.addEventListener("click", () => { this.select(item); this.panel.focus(); });
    return button;
  }
}

