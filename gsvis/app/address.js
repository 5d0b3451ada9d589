// Keeps the address and the browser's history in step with the server; see address.py.

/**
 * @typedef {{id: string, token: string}} Entry What a history entry holds beside its URL.
 * @typedef {{id: string, query: string | null, token: string}} Report
 * @typedef {object} Component
 * @property {{name: string, owner: string, firstQuery: string, received: string, waiting: boolean,
 *   query: string, token: string}} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const RETRY_MILLISECONDS = 1000;

const newId = () => Math.random().toString(36).slice(2);

class Address {
  constructor() {
    /** The states on the server that have been told where this tab is. */
    this.owners = new Set();
    /** The history entry that the server was last in step with. */
    this.entryId = "";
    /** Repeated until it is acknowledged. @type {Report | null} */
    this.report = null;
    this.retry = 0;
    this.path = "";
    /** @type {Component | null} */
    this.component = null;
    addEventListener("popstate", () => this.sync());
  }

  /** @param {Component} component */
  show(component) {
    this.component = component;
    this.path = location.pathname;
    this.sync();
  }

  sync() {
    clearTimeout(this.retry);
    if (!this.component || this.path !== location.pathname) return;
    const { data, setTriggerValue } = this.component;
    /** Absent from an entry that a link or Streamlit has just made. @type {Entry | undefined} */
    const entry = history.state?.gsvis;
    const isFirst = !this.owners.has(data.owner);
    if (isFirst || (entry && entry.id !== this.entryId)) {
      const token = entry?.token || lastToken(data.name);
      // To open the page's first query again would undo what the visitor has done since.
      const isOpened = isFirst && location.search === withEmbedding(data.firstQuery);
      const query = entry && !isOpened ? location.search.slice(1) : null;
      this.report = query !== null || token || data.waiting ? { id: newId(), query, token } : null;
      this.owners.add(data.owner);
      this.entryId = entry?.id ?? "";
    }
    if (this.report && this.report.id !== data.received) {
      // Streamlit ignores a message equal to the last one, so each carries the time.
      setTriggerValue("report", { ...this.report, time: Date.now() });
      this.retry = setTimeout(() => this.sync(), RETRY_MILLISECONDS);
      return;
    }
    const search = withEmbedding(data.query);
    if (entry?.token !== data.token || search !== location.search)
      this.write(search, data.token, Boolean(entry) && !this.report);
    lastToken(data.name, data.token);
    this.report = null;
  }

  /** @param {string} search @param {string} token @param {boolean} isNewEntry */
  write(search, token, isNewEntry) {
    this.entryId = newId();
    const state = { gsvis: { id: this.entryId, token } };
    history[isNewEntry ? "pushState" : "replaceState"](state, "", location.pathname + search);
  }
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
