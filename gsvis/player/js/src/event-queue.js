const RETRY_MILLISECONDS = 20000;
/** The page's rerun would compete with a change's picture, so it waits up to this long. */
const HEAD_START_MILLISECONDS = 250;

/**
 * Events for the page. One batch is in flight at a time, and a slider's newest value replaces its
 * pending one. A preview stays here until it is replaced, and any other event until it is
 * acknowledged.
 */
export class EventQueue {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.client = Math.random().toString(36).slice(2);
    this.count = 0;
    /** @type {(PlayerEvent & {number: number})[]} */
    this.pending = [];
    this.inFlight = false;
    this.awaitsPicture = false;
    this.timer = 0;
    /** Those of edges, density and regions that payloads should hold. @type {string[]} */
    this.details = [];
    /** Null where there is no server. @type {((message: object) => void) | null} */
    this.transmit = null;
    /** Hears of each event at once, previews included. @type {(event: PlayerEvent) => void} */
    this.onEvent = () => {};
    /** Hears of the slider that the user points at. @type {(name: string) => void} */
    this.onPointAt = () => {};
  }

  /** @param {PlayerEvent} event */
  send(event) {
    if (event.type === "set")
      this.pending = this.pending.filter((old) => old.type !== "set" || old.name !== event.name);
    this.pending.push({ ...event, number: ++this.count });
    this.onEvent(event);
    if (this.transmit && !this.inFlight && !isPreview(event)) {
      this.inFlight = true;
      this.awaitsPicture = event.type === "set" || event.type === "label";
      if (this.awaitsPicture) this.timer = setTimeout(() => this.flush(), HEAD_START_MILLISECONDS);
      else this.flush();
    }
    this.onChange();
  }

  /** The value last set for a name, until it is acknowledged. @param {string} name */
  pendingValue(name) {
    return this.pending.filter((event) => event.type === "set").find((event) => event.name === name)
      ?.value;
  }

  /** @param {Answer["acknowledged"]} received */
  acknowledge([client, number] = ["", 0]) {
    if (client === this.client)
      this.pending = this.pending.filter((event) => event.number > number || isPreview(event));
  }

  /** The newest change has its picture, so the page may rerun once that is painted. */
  onPicture() {
    if (!this.awaitsPicture) return;
    requestAnimationFrame(() => setTimeout(() => this.awaitsPicture && this.flush()));
  }

  /** Sends the pending events, and repeats them if no answer comes. */
  flush() {
    clearTimeout(this.timer);
    this.awaitsPicture = false;
    const events = this.pending.filter((event) => !isPreview(event));
    this.inFlight = events.length > 0;
    if (!this.inFlight) return;
    // Streamlit ignores a message equal to the last one, so each carries the time.
    this.transmit?.({ client: this.client, events, details: this.details, time: Date.now() });
    this.timer = setTimeout(() => this.flush(), RETRY_MILLISECONDS);
  }
}

/** @param {PlayerEvent} event */
function isPreview(event) {
  return "preview" in event;
}
