import { Connection } from "../connection.js";
import { hasSameNumbers, StepsPage } from "../steps/page.js";

/** @typedef {{example: Steps.Example, numbers: Steps.Numbers}} Answer */
/** @typedef {Answer & {description: Steps.Description, token: string, linksOpened: number,
 *   problem: string}} Data */

/**
 * Step by step in the app; see gsvis/app/steps/page.py. Streamlit calls this again whenever the
 * data or the theme changes, so the client is kept on the parent element.
 * @param {{parentElement: HTMLElement & {client?: Client}, data: Data,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ parentElement, data, setTriggerValue }) {
  if (!parentElement.client?.page.root.isConnected)
    parentElement.client = new Client(parentElement, data);
  parentElement.client.trigger = setTriggerValue;
  parentElement.client.update(data);
}

/** Keeps one question on the socket at a time, so that a drag never queues up. */
class Client {
  /** @param {HTMLElement} parent @param {Data} data */
  constructor(parent, { description, example, numbers }) {
    this.linksOpened = -1;
    this.isWaiting = false;
    /** @type {Connection | undefined} */
    this.connection = undefined;
    /** @type {(name: string, value: unknown) => void} */
    this.trigger = () => {};
    this.page = new StepsPage(parent, description, example, numbers, (_, isDragging) => {
      this.ask();
      if (!isDragging) this.report();
    });
  }

  /** @param {Data} data */
  update({ token, linksOpened, problem, example, numbers }) {
    const { page } = this;
    // After a restart of the server, the browser has the only copy of the example.
    const isNewSession = this.connection && token !== this.connection.token;
    if (isNewSession) this.report();
    else if (linksOpened !== this.linksOpened) {
      page.setExample(example);
      page.notify(problem);
    }
    this.linksOpened = linksOpened;
    if (hasSameNumbers(example, page.example)) page.show(example, numbers);
    if (token !== this.connection?.token) this.connect(token);
  }

  /** @param {string} token */
  connect(token) {
    const askAgain = () => {
      this.isWaiting = false;
      this.ask();
    };
    this.connection?.close();
    this.connection = new Connection(token, {
      onOpen: askAgain,
      onMessage: (text) => {
        /** @type {Answer} */
        const { example, numbers } = JSON.parse(`${text}`);
        this.page.show(example, numbers);
        askAgain();
      },
      onUnavailable: () => this.report(),
      isNeeded: () => this.page.root.isConnected,
    });
  }

  ask() {
    const { example, worked } = this.page;
    if (!this.isWaiting && !hasSameNumbers(example, worked.example))
      this.isWaiting = this.connection?.send(example) ?? false;
  }

  /** Reruns the page, for its address and numbers. Streamlit ignores a repeated message. */
  report() {
    this.trigger("message", { example: this.page.example, time: Date.now() });
  }
}
