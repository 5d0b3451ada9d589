// Keeps the address and the browser's history in step with the server; see address.py.

/**
 * @typedef {{id: string, token: string}} Entry What a history entry holds beside its URL.
 * @typedef {{id: string, query: string | null, token: string}} Report
 * @typedef {object} Component
 * @property {{name: string, owner: string, page: string, menu: string[], firstQuery: string,
 *   received: string, waiting: boolean, query: string, token: string}} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const RETRY_MILLISECONDS = 1000;

const newId = () => Math.random().toString(36).slice(2);

class Address {
  constructor() {
    /**
     * For each state on the server that has been shown, the report that it has yet to acknowledge.
     * @type {Map<string, Report | null>}
     */
    this.reports = new Map();
    /** The history entry that the server was last in step with. */
    this.entryId = "";
    this.retry = 0;
    /** @type {Component | null} */
    this.component = null;
    addEventListener("popstate", () => this.sync());
    ignoreLateEntries();
  }

  /** @param {Component} component */
  show(component) {
    this.component = component;
    this.sync();
  }

  sync() {
    clearTimeout(this.retry);
    if (!this.component?.parentElement.isConnected) return;
    const { data, setTriggerValue } = this.component;
    if (data.page !== pageInAddress(data.menu)) return; // the visitor has left it already
    /** Absent from an entry that a link or Streamlit has just made. @type {Entry | undefined} */
    const entry = history.state?.gsvis;
    const isFirst = !this.reports.has(data.owner);
    if (isFirst || (entry && entry.id !== this.entryId)) {
      const token = entry?.token || lastToken(data.name);
      // To open the page's first query again would undo what the visitor has done since.
      const isOpened = isFirst && location.search === withEmbedding(data.firstQuery);
      const query = entry && !isOpened ? location.search.slice(1) : null;
      const isNeeded = query !== null || token || data.waiting;
      this.reports.set(data.owner, isNeeded ? { id: newId(), query, token } : null);
      this.entryId = entry?.id ?? "";
    }
    const report = this.reports.get(data.owner);
    if (report && report.id !== data.received) {
      // Streamlit ignores a message equal to the last one, so each carries the time.
      setTriggerValue("report", { ...report, time: Date.now() });
      this.retry = setTimeout(() => this.sync(), RETRY_MILLISECONDS);
      return;
    }
    const search = withEmbedding(data.query);
    if (entry?.token !== data.token || search !== location.search)
      this.write(search, data.token, Boolean(entry) && !report);
    lastToken(data.name, data.token);
    this.reports.set(data.owner, null);
  }

  /** @param {string} search @param {string} token @param {boolean} isNewEntry */
  write(search, token, isNewEntry) {
    this.entryId = newId();
    const state = { gsvis: { id: this.entryId, token } };
    history[isNewEntry ? "pushState" : "replaceState"](state, "", location.pathname + search);
  }
}

/**
 * Streamlit adds an entry whenever a rerun's page is not the address's. After Back, a late rerun of
 * the page that was left would so erase the way forward. Only a visitor's input can ask for a page.
 */
function ignoreLateEntries() {
  let isAfterPopstate = false;
  addEventListener("popstate", () => (isAfterPopstate = true));
  for (const input of ["pointerdown", "keydown", "click"])
    addEventListener(input, () => (isAfterPopstate = false), { capture: true });
  const pushState = history.pushState.bind(history);
  history.pushState = (state, unused, url) => {
    if (state?.gsvis || !isAfterPopstate) pushState(state, unused, url);
  };
}

/** @param {string[]} menu Its first page is the default, whose name is not in the path. */
function pageInAddress(menu) {
  const last = location.pathname.split("/").filter(Boolean).pop();
  return menu.find((page) => page === last) ?? menu[0];
}

/** The query, with the parameters by which Streamlit embeds a page. @param {string} query */
function withEmbedding(query) {
  const embedding = location.search.match(/(?<=[?&])embed(_options)?=[^&]*/g) ?? [];
  const all = [query, ...embedding].filter(Boolean).join("&");
  return all && `?${all}`;
}

/**
 * This tab's latest token of one state, for history entries that have none.
 * @param {string} name @param {string} [newer]
 */
function lastToken(name, newer) {
  const key = `gsvis-token-${name}`;
  try {
    if (newer) sessionStorage.setItem(key, newer);
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return ""; // the browser blocks storage
  }
}

/** Streamlit may load this module anew on each page, so the window holds the one instance. */
const page = /** @type {{gsvisAddress?: Address}} */ (window);

/** @param {Component} component */
export default function mount(component) {
  page.gsvisAddress ??= new Address();
  page.gsvisAddress.show(component);
}
