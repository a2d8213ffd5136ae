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
   * @returns {Item[]} The changes behind it that the report has, the main one first.
   */
  causesOf(item) {
    return (item.causes ?? []).flatMap((seq) => this.all.find((other) => !other.ours && other.seq === seq && other.replica === item.replica) ?? []);
  }

  /** @param {Item | undefined} item */
  show(item) {
    this.panel.scrollTop = 0;
    if (!item) return this.panel.replaceChildren(element("p", {}, "No change to show."));
    const facts = [placed(item), `at ${moment(item.time)},`, `entry ${item.seq}`, item.replica && `on ${item.replica}`];
    this.panel.replaceChildren(element("h2", {}, item.summary), element("p", {}, facts.filter(Boolean).join(" ")));
    const actions = this.all.filter((other) => other.ours && other.replica === item.replica);
    /** @type {(items: Item[]) => HTMLElement[]} */
    const links = (items) => items.map((other) => this.action(other, item));
    const diff = item.diff ? [this.diff(item.diff)] : [];
    if (!item.ours) {
      this.section("Led to", links(actions.filter((other) => other.causes?.includes(item.seq))));
      this.section("Diff", diff);
      return;
    }
    const causes = this.causesOf(item).map((cause) => this.link(cause, `${placed(cause)}: ${cause.summary.split(";")[0]}`));
    this.section(item.causes ? `Cause: event ${item.causes.join(", ")}` : "Cause", [element("p", {}, item.reason ?? ""), ...causes]);
    const outcome = element("p", {}, `${item.outcome}${item.restarts ? "; restarts pods" : ""}`);
    this.section(item.acted ? `Outcome: entry ${item.acted}` : "Outcome", [outcome, ...links(this.all.filter((other) => other.id === item.next))]);
    this.section("Diff", diff);
    this.section(`Plan ${item.seq}`, links(actions.filter((other) => other.seq === item.seq)));
  }

  /**
   * @param {string} title
   * @param {Node[]} content
   */
  section(title, content) {
    if (content.length > 0) this.panel.append(element("h3", {}, title), ...content);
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
   * @returns {HTMLElement}
   */
  action(item, shown) {
    const button = this.link(item, `${item.verb} ${placed(item)}, ${item.outcome}`);
    button.disabled = item === shown;
    return button;
  }

  /**
   * @param {Item} item
   * @param {string} text
   * @returns {HTMLButtonElement}
   */
  link(item, text) {
    const button = element("button", { type: "button", class: item.sorts[0] }, element("i", {}), text);
    button.addEventListener("click", () => { this.select(item); this.panel.focus(); });
    return button;
  }
}

