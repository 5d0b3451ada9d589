import { Alert } from "./alert.js";
import { DiagnosisRow } from "./diagnosis-row.js";
import { el } from "./dom.js";
import { FindRow } from "./find-row.js";
import { GenerativeRow } from "./generative-row.js";
import { HelpMenu } from "./help-menu.js";
import { Keys } from "./keys.js";
import { arrange } from "./layout.js";
import { PlaybackControls } from "./playback-controls.js";
import { Presenter } from "./presenter.js";
import { showProgress } from "./progress.js";
import { RegressionRow } from "./regression-row.js";
import { isSame } from "./same.js";
import { Scatter } from "./scatter.js";
import { ShowMenu } from "./show-menu.js";
import { SliderRow } from "./slider-row.js";
import { SpectrumRow } from "./spectrum-row.js";
import { PlayerState } from "./state.js";
import { SuggestionRow } from "./suggestion-row.js";
import { parseColour, readTheme } from "./theme.js";
import { Thumbnails } from "./thumbnails.js";
import { Toolbar } from "./toolbar.js";
import { Tooltip } from "./tooltip.js";
import { VideoExport } from "./video.js";
import { WALK_MILLISECONDS } from "./walkers.js";
import { WhyRow } from "./why.js";

/** How often to ask for a projection that is being computed. */
const PROJECTION_POLL_MILLISECONDS = 500;

/** Replays a run. It draws what Python recorded, and fits no model itself. */
export class Player {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.root = el("div", {
      class: "gv-player",
      "data-testid": "gsvis-player",
      role: "region",
      "aria-label": "Player",
    });
    parent.append(this.root);
    this.frameRequest = 0;
    this.lastFrameTime = 0;
    this.projectionTimer = 0;
    this.awaitingAnswer = false;
    const state = new PlayerState(
      this.root,
      readTheme(this.root),
      () => this.redraw(),
      () => this.refresh(),
    );
    this.state = state;
    /** @type {Scatter[]} */
    this.scatters = [];
    this.tooltip = new Tooltip(state);
    this.playback = new PlaybackControls(state);
    this.thumbnails = new Thumbnails(state);
    /** By the state's `rowName`. @type {Record<string, import("./row.js").Row>} */
    this.rows = {
      model: new GenerativeRow(state),
      priors: new RegressionRow(state),
      eigenvectors: new SpectrumRow(state),
      diagnosis: new DiagnosisRow(state),
      suggestion: new SuggestionRow(state),
      find: new FindRow(state),
      why: new WhyRow(state),
    };
    const video = new VideoExport(this);
    const speed = el("label", {}, "Speed", this.playback.speed);
    const show = new ShowMenu(state, el("footer", {}, speed, ...video.buttons));
    const help = new HelpMenu(state);
    const sliders = new SliderRow(state);
    const toolbar = new Toolbar(state);
    const alert = new Alert(state);
    this.parts = [sliders, toolbar, show, help, alert];

    this.presenter = new Presenter(this.root, () => {
      state.presenting = this.presenter.on;
      this.restyle(true);
    });
    const menus = el(
      "div",
      { class: "gv-group" },
      show.element,
      help.element,
      this.presenter.button,
    );
    const footer = el("div", { class: "gv-footer" }, this.playback.element, toolbar.hint, menus);
    this.caption = el("div", { class: "gv-caption" });
    this.captionHtml = "";
    this.panels = el("div", { class: "gv-panels" });
    const rows = Object.values(this.rows).map(({ element }) => element);
    this.figureBox = el("div", { class: "gv-figures" }, this.panels, ...rows, alert.element);
    /** The size that the figures share. */
    this.room = { width: 0, height: 0 };
    new ResizeObserver(([{ contentRect }]) => {
      this.room = { width: contentRect.width, height: contentRect.height };
      this.restyle(); // the player may have been made before it had a place in the page
      this.arrange();
    }).observe(this.figureBox);
    const progress = el("div", {
      class: "gv-progress",
      role: "progressbar",
      "aria-label": "Computing",
    });
    this.root.append(
      progress,
      this.caption,
      sliders.element,
      toolbar.element,
      this.figureBox,
      footer,
      this.tooltip.element,
      video.dialog,
    );
    this.addListeners();
  }

  /** @returns {import("./row.js").Row | undefined} */
  get row() {
    return this.rows[this.state.rowName];
  }

  get figures() {
    return [...this.scatters, ...(this.row?.figures ?? [])];
  }

  /**
   * Adds listeners to the page, which hear of an event before its target does. They remove
   * themselves once the player has left the page.
   */
  addListeners() {
    const controller = new AbortController();
    /** @param {EventTarget} target @param {string} type @param {(event: Event) => void} action */
    const on = (target, type, action) => {
      const listener = (/** @type {Event} */ event) =>
        this.root.isConnected ? action(event) : controller.abort();
      target.addEventListener(type, listener, { signal: controller.signal, capture: true });
    };
    const keys = new Keys(this.state, (wanted) => this.presenter.set(wanted));
    on(document, "keydown", (event) => {
      // In a notebook, the keys belong to the player only while it has the focus.
      const area = this.root.closest("[data-gv-own-keys]") ?? document;
      if (event instanceof KeyboardEvent && area.contains(/** @type {Node} */ (event.target)))
        keys.press(event);
    });
    for (const type of ["pointerdown", "input"]) on(document, type, (event) => keys.touch(event));
    on(document, "pointerdown", ({ target }) => {
      for (const open of this.root.querySelectorAll("details[open]"))
        open.toggleAttribute("open", target instanceof Node && open.contains(target));
    });
    for (const type of ["click", "input", "keydown", "wheel"]) {
      on(document, type, () => {
        this.state.timeline.looping = false;
      });
    }
    on(document.fonts, "loadingdone", () => this.restyle(true));
    on(window, "resize", () => this.restyle());
    on(matchMedia("(prefers-color-scheme: dark)"), "change", () => this.restyle());
  }

  /** @param {Run} run */
  show(run) {
    const { state } = this;
    state.setRun(run, matchMedia("(prefers-reduced-motion: reduce)").matches);
    state.colours = state.run.classes.map(({ colour }) => parseColour(colour));
    clearTimeout(this.projectionTimer);
    if (run.projectionProgress !== null)
      this.projectionTimer = setTimeout(
        () => this.root.isConnected && state.askAgain(),
        PROJECTION_POLL_MILLISECONDS,
      );
    if (this.captionHtml !== state.run.view.caption) {
      this.captionHtml = state.run.view.caption;
      this.caption.innerHTML = this.captionHtml;
    }
    const { height } = run.view;
    this.root.style.setProperty("--gv-height", height === null ? "" : `${height}px`);
    state.requestDetails();
    this.refresh();
  }

  /** @param {boolean} awaitingAnswer Whether the server has more to send. */
  setAwaitingAnswer(awaitingAnswer) {
    this.awaitingAnswer = awaitingAnswer;
    if (awaitingAnswer) this.root.dataset.busy = "true";
    this.redraw();
  }

  /** Follows a change of the page's colours or font. */
  restyle(force = false) {
    const theme = readTheme(this.root);
    if (!force && isSame(theme, this.state.theme)) return;
    this.state.theme = theme;
    this.state.changed();
  }

  /** Brings the controls and the layout up to date. */
  refresh() {
    const { state, scatters, row } = this;
    for (const scatter of scatters.splice(state.panels.length)) scatter.element.remove();
    while (scatters.length < state.panels.length) {
      scatters.push(new Scatter(state, scatters.length, this.tooltip, this.thumbnails));
      this.panels.append(scatters[scatters.length - 1].element);
    }
    for (const other of Object.values(this.rows)) other.element.hidden = other !== row;
    this.figureBox.classList.toggle("gv-with-model", row?.element.matches(".gv-model") ?? false);
    for (const part of [...this.parts, ...scatters, row]) part?.refresh();
    showProgress(state.run, scatters, this.rows.model.figures);
    this.root.classList.toggle("gv-drawing", state.drawing || state.tool === "find");
    this.arrange();
    this.redraw();
  }

  /** Fits the panels to the shape of the data, and gives the rest to the further figures. */
  arrange() {
    const { camera, drawing, theme, panels } = this.state;
    const [left, bottom, right, top] = drawing ? camera.bounds : camera.dataBounds;
    const aspect = (right - left) / (top - bottom);
    const room = { ...this.room, em: theme.fontSize };
    const { columns, beside, width, height } = arrange(
      room,
      panels.length,
      aspect,
      this.row?.size ?? null,
    );
    const { style, classList } = this.figureBox;
    classList.toggle("gv-beside", beside);
    classList.toggle("gv-stacked", columns < panels.length);
    style.setProperty("--gv-columns", `${columns}`);
    style.setProperty("--gv-aspect", aspect.toFixed(2));
    style.setProperty("--gv-panels-width", `${Math.floor(width)}px`);
    style.setProperty("--gv-panels-height", `${Math.floor(height)}px`);
  }

  redraw() {
    this.frameRequest ||= requestAnimationFrame((now) => this.draw(now));
  }

  /** @param {number} now */
  draw(now) {
    const { state } = this;
    const { eventQueue, run, camera } = state;
    this.frameRequest = 0;
    if (!this.root.isConnected) return;
    const isMoving = this.advance(this.lastFrameTime ? Math.min(now - this.lastFrameTime, 200) : 0);
    this.lastFrameTime = isMoving ? now : 0;
    const painted = this.figures.filter((figure) => figure.draw());
    this.row?.draw();
    this.root.classList.toggle("gv-zoomed", camera.zoom > 1.01);
    this.playback.draw();
    this.tooltip.draw();
    const attributes = {
      busy: `${eventQueue.inFlight || this.awaitingAnswer}`,
      zoom: camera.zoom.toFixed(2),
      ...(painted.length && !run.stale && { run: run.run }),
    };
    for (const [name, value] of Object.entries(attributes)) {
      if (this.root.dataset[name] !== value) this.root.dataset[name] = value;
    }
    if (isMoving) this.redraw();
  }

  /** Moves all animations on, and says whether any goes on. @param {number} milliseconds */
  advance(milliseconds) {
    const { state } = this;
    if (state.timeline.playing) state.timeline.advance(milliseconds / 1000);
    state.walkProgress = Math.min(state.walkProgress + milliseconds / WALK_MILLISECONDS, 1);
    if (state.glide) {
      state.xy = state.glide.positions(state.run.xy) ?? state.run.xy;
      if (state.xy === state.run.xy) state.glide = null;
      state.version++;
    }
    return state.timeline.playing || state.walkProgress < 1 || state.glide !== null;
  }
}
