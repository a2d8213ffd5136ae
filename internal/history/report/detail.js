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

/** Detail shows one change: its cause, diff, outcome and plan. */
class Detail {
  /**
   * @param {HTMLElement} panel
   * @param {Item[]} all
   * @param {(item: Item) => void} select
   */
  constructor(panel, all, select) {
    this.panel = panel;
    this.all = all;
    this.select = select;
  }

  /**
   * @param {Item} item
   * @returns {Item | undefined} The change behind it, if the report has that.
   */
  causeOf(item) {
    return this.all.find((other) => !other.ours && other.seq === item.cause && other.replica === item.replica);
  }

  /** @param {Item | undefined} item */
  show(item) {
    this.panel.scrollTop = 0;
    if (!item) return this.panel.replaceChildren(element("p", {}, "No change to show."));
    const facts = [item.object, item.namespace && `in ${item.namespace}`, `at ${stamp(item.time).slice(0, 19)}`, item.replica && `on ${item.replica}`];
    this.panel.replaceChildren(element("h2", {}, item.summary), element("p", {}, facts.filter(Boolean).join(" ")));
    const cause = this.causeOf(item);
    const near = this.all.filter((other) => other.ours && other.replica === item.replica);
    if (item.ours) this.section(item.cause ? `Cause: event ${item.cause}` : "Cause", [cause ? this.link(cause, `${cause.object}: ${cause.summary.split(";")[0]}`) : element("p", {}, item.reason ?? "")]);
    this.section("Diff", item.diff ? [this.diff(item.diff)] : []);
    if (item.ours) {
      this.section("Outcome", [element("p", {}, `${item.outcome}${item.restarts ? "; restarts pods" : ""}`)]);
      this.section(`Plan ${item.seq}`, near.filter((other) => other.seq === item.seq).map((other) => this.action(other, item)));
    } else {
      this.section("Led to", near.filter((other) => other.cause === item.seq).map((other) => this.action(other, item)));
    }
  }

  /**
   * @param {string} title
   * @param {Node[]} content
   */
  section(title, content) {
    if (content.length > 0) this.panel.append(element("h3", {}, title), ...content);
  }

  /**
   * @param {Line[]} lines
   * @returns {HTMLElement}
   */
  diff(lines) {
    const block = element("pre", {});
    for (const line of lines) block.append(element("span", { "data-mark": line.mark }, `${line.nested ? "    " : ""}${line.mark} ${line.text}`));
    return block;
  }

  /**
   * @param {Item} item
   * @param {Item} shown
   * @returns {HTMLElement}
   */
  action(item, shown) {
    const button = this.link(item, `${item.verb} ${item.object}, ${item.outcome}`);
    button.disabled = item === shown;
    return button;
  }

  /**
   * @param {Item} item
   * @param {string} text
   * @returns {HTMLButtonElement}
   */
  link(item, text) {
    const button = element("button", { type: "button", class: item.sort }, element("i", {}), text);
    button.addEventListener("click", () => { this.select(item); this.panel.focus(); });
    return button;
  }
}

