/**
 * @typedef {object} View What the page shows. Each field is empty for its default.
 * @property {string} search
 * @property {string} namespace
 * @property {string} component
 * @property {string} hide The sorts that are not ticked, with commas between them.
 * @property {string} change The id of the selected change.
 */

/** Address keeps the view after the # of the page's address, so that a reload, a link and Back all work. */
class Address {
  /** @param {(view: View) => void} show Is called when the reader goes to another address. */
  constructor(show) {
    /** What the last step of the browser's history was made by. */
    this.gesture = "";
    addEventListener("popstate", () => { this.gesture = ""; show(this.read()); });
  }

  /** @returns {View} */
  read() {
    const values = new URLSearchParams(location.hash.slice(1));
    /** @type {(name: string) => string} */
    const get = (name) => values.get(name) ?? "";
    return { search: get("search"), namespace: get("namespace"), component: get("component"), hide: get("hide"), change: get("change") };
  }

  /**
   * @param {View} view
   * @param {string} gesture Names what comes in runs, such as typing. Back undoes a whole run.
   */
  write(view, gesture) {
    const values = String(new URLSearchParams(Object.entries(view).filter(([, value]) => value)));
    if (values === location.hash.slice(1)) return;
    if (gesture && gesture === this.gesture) history.replaceState(null, "", `#${values}`);
    else history.pushState(null, "", `#${values}`);
    this.gesture = gesture;
  }
}

