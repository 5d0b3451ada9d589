import { Unpacker } from "./payload.js";
import { Player } from "./player.js";
import { RunCache } from "./run-cache.js";
import { nearestStop } from "./slider.js";

const MAX_STOPS_AHEAD = 50;
const MAX_STOPS_AHEAD_WITH_FRAMES = 2;

/**
 * A player whose runs Python computes on demand; see gsvis/player/live.py. It asks for the run that
 * the player's events lead to, and shows the answers.
 */
export class LivePlayer {
  /** @param {HTMLElement & {player?: Player}} parent @param {Transport} transport */
  constructor(parent, transport) {
    this.parent = parent;
    this.transport = transport;
    /** Made for the first run. @type {Player | undefined} */
    this.player = undefined;
    this.unpacker = new Unpacker();
    this.cache = new RunCache();
    /** The numbers of the newest request that was sent, and of the page's newest content. */
    this.wanted = { request: 0, version: 0 };
    /** The newest one. @type {{number: number, client: string, [field: string]: unknown}} */
    this.request = { number: 0, client: Math.random().toString(36).slice(2), step: null };
    /** The last request that the cache has answered. */
    this.cachedRequest = 0;
    /** The server's last answer. @type {Answer | undefined} */
    this.answer = undefined;
    /** The name of the slider that was last moved or pointed at. */
    this.activeSlider = "";
    this.timelineTimer = 0;
  }

  get isOnPage() {
    return (this.player?.root ?? this.parent).isConnected;
  }

  /** Where the user is on the timeline. Null is the end. */
  get step() {
    const step = this.player?.state.timeline.wantedStep ?? Infinity;
    return Number.isFinite(step) ? step : null;
  }

  /** Call it when the transport has opened, or has opened again. */
  start() {
    this.unpacker = new Unpacker();
    this.wanted.version = 0;
    this.ask();
  }

  ask() {
    const events = this.player?.state.eventQueue;
    this.request = {
      number: this.request.number + 1,
      client: events?.client ?? this.request.client,
      events: [...(events?.pending ?? [])],
      details: events?.details ?? [],
      step: this.step,
      prefetch: this.movesToPrefetch().map(({ name, value }) => [name, value]),
    };
    if (this.transport.send(this.request)) this.wanted.request = this.request.number;
    this.updateBusy();
  }

  /** To the stops of the active slider that are not in the cache, the nearest first. */
  movesToPrefetch() {
    const { player, answer, activeSlider: name } = this;
    const slider = answer?.sliders.find((one) => one.name === name);
    if (!player || !answer || !slider) return [];
    const { eventQueue } = player.state;
    const place = nearestStop(
      slider,
      /** @type {SliderValue} */ (eventQueue.pendingValue(name)) ?? slider.value,
    );
    // Before the end of the timeline a run needs all its frames, which take far more time and bytes.
    const reach = this.step === null ? MAX_STOPS_AHEAD : MAX_STOPS_AHEAD_WITH_FRAMES;
    return [...slider.stops.keys()]
      .filter((stop) => stop !== place && Math.abs(stop - place) <= reach)
      .sort((a, b) => Math.abs(a - place) - Math.abs(b - place))
      .map((stop) => /** @type {const} */ ({ type: "set", name, value: slider.stops[stop] }))
      .filter((move) => !this.cachedAfter([...eventQueue.pending, move]));
  }

  /** The run that events lead to, if the cache has the frame on screen. @param {PlayerEvent[]} events */
  cachedAfter(events) {
    const run = this.answer && this.cache.after(this.answer, events);
    return run && (!run.progress || this.step === null) ? run : undefined;
  }

  /** @param {string} name */
  onPointAt(name) {
    if (name === this.activeSlider) return;
    this.activeSlider = name;
    if (this.movesToPrefetch().length) this.ask();
  }

  /** @param {PlayerEvent} event */
  onEvent(event) {
    if (event.type === "set") this.activeSlider = event.name;
    this.ask();
    const { player, answer } = this;
    if (!player || !answer || event.type !== "set") return;
    const cached = this.cachedAfter(player.state.eventQueue.pending);
    if (!cached) return;
    this.cachedRequest = this.request.number;
    player.show({ ...cached, view: { ...answer.view, notes: cached.view.notes } });
  }

  /** @param {Uint8Array | string} message A payload, or the version of the page's new content. */
  receive(message) {
    if (typeof message === "string") this.wanted.version = Number(message);
    else {
      const run = /** @type {Answer} */ (this.unpacker.unpack(message));
      if (run.hasLastFrame) this.cache.add(run);
      if (!run.prefetched) this.show(run);
    }
    this.updateBusy();
  }

  /** @param {Answer} run */
  show(run) {
    const previous = this.answer;
    this.answer = run;
    this.player ??= this.newPlayer();
    const { state } = this.player;
    const { eventQueue } = state;
    const isNewContent = run.version !== previous?.version;
    if (isNewContent) eventQueue.acknowledge(run.acknowledged);
    // An answer must not replace a later or a fuller run from the cache.
    const fuller = run.progress && this.cachedAfter([]);
    const best = fuller ? { ...fuller, view: run.view } : run;
    const isOutdated = run.request < this.cachedRequest;
    if (!isOutdated && (isNewContent || !isSamePicture(best, state.run))) this.player.show(best);
    if (isNewContent) eventQueue.flush();
    else if (run.hasLastFrame && run.request === this.wanted.request) eventQueue.onPicture();
    this.followTimeline();
  }

  /** While frames are missing, tells the server if the user leaves the end or goes to it. */
  followTimeline() {
    clearTimeout(this.timelineTimer);
    if (!this.answer?.progress || !this.isOnPage) return;
    if ((this.step === null) !== (this.request.step === null)) this.ask();
    this.timelineTimer = setTimeout(() => this.followTimeline(), 50);
  }

  newPlayer() {
    const player = new Player(this.parent);
    this.parent.player = player;
    // Streamlit is slow with a long value, and only the socket's answers are fetched ahead.
    player.state.eventQueue.transmit = () =>
      this.transport.commit({ ...this.request, prefetch: [] });
    player.state.eventQueue.onEvent = (event) => this.onEvent(event);
    player.state.eventQueue.onPointAt = (name) => this.onPointAt(name);
    return player;
  }

  updateBusy() {
    const { player, answer, wanted } = this;
    if (!player || !answer) return;
    const isBehind = answer.request < wanted.request || answer.version < wanted.version;
    player.setAwaitingAnswer(Boolean(answer.progress || isBehind));
  }
}

/** @param {Partial<Answer>} a @param {Partial<Answer>} b */
function isSamePicture(a, b) {
  const isSameRun = a.run === b.run && a.otherSettings === b.otherSettings;
  return isSameRun && a.hasLastFrame && b.hasLastFrame && !a.progress === !b.progress;
}
