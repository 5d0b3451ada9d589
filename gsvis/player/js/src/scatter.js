import { paintAnnotations } from "./annotations.js";
import { graphInputs, paintBackground, paintGraph } from "./background.js";
import { button, context2d, el, icon, setText } from "./dom.js";
import { Figure } from "./figure.js";
import { formatInteger, formatPercent } from "./format.js";
import { Marks } from "./marks.js";
import { CauseNote, FormNote } from "./panel-notes.js";
import { frameAt } from "./payload.js";
import { PointerInput } from "./pointer-input.js";
import { Rasteriser } from "./rasteriser.js";
import { CanvasRenderer } from "./renderers.js";
import { isSame } from "./same.js";
import { ICONS } from "./shapes.js";
import { Viewport } from "./viewport.js";

/** @param {PlayerState} state @param {Panel} panel @param {number} frame */
function remarks({ run, showsEdges, layers }, { recording, edges, crossingShare }, frame) {
  if (!recording) return "";
  const { steps, endsAtLimit, unreached, oneWay, overruled } = recording;
  const isLast = frame === steps.length - 1;
  const stars = overruled === 1 ? "1 star" : `${formatInteger(overruled)} stars`;
  const all = [
    run.baseline !== null && `nearest label: ${formatPercent(run.baseline)}`,
    isLast && endsAtLimit && !run.progress && "last frame: the converged result",
    isLast && overruled && `${stars} outvoted by another class`,
    unreached && `${formatInteger(unreached)} unreached${oneWay ? " (edges are one-way)" : ""}`,
    showsEdges && edges?.note,
    layers.has("crossing") &&
      crossingShare !== undefined &&
      `${formatPercent(crossingShare)} of edges between classes`,
  ];
  return all.filter(Boolean).join("\n");
}

/** One method's predictions at the current step, as a scatter plot. */
export class Scatter extends Figure {
  /**
   * @param {PlayerState} state @param {number} index
   * @param {import("./tooltip.js").Tooltip} tooltip
   * @param {import("./thumbnails.js").Thumbnails} thumbnails
   */
  constructor(state, index, tooltip, thumbnails) {
    super(state, "scatter");
    this.index = index;
    this.thumbnails = thumbnails;
    this.viewport = new Viewport(state.camera.bounds, this.width, this.height);
    this.marks = new Marks(state, index, this.viewport);
    /**
     * The pixels of the graph, and of the graph with the points at some steps.
     * @type {{key: unknown[], inputs: unknown[], graph: Int32Array, steps: Map<number, Int32Array>} | null}
     */
    this.cache = null;
    this.rasteriser = new Rasteriser(0, 0, 1);
    /** The axes and the regions, since painting text takes long. */
    this.background = {
      key: {},
      context: context2d(new OffscreenCanvas(1, 1), { willReadFrequently: true }),
    };
    this.fullName = el("span", { class: "gv-full-name" });
    this.source = el("small", { class: "gv-source" });
    this.form = new FormNote(state);
    this.remark = el("small", { class: "gv-remark" });
    this.cause = new CauseNote(state);
    const description = el(
      "div",
      { class: "gv-description" },
      this.fullName,
      this.summary,
      this.cause.element,
    );
    this.header.append(this.form.element, this.source, description);
    this.canvas.after(this.remark);
    this.input = new PointerInput(this, tooltip);
    const zoom = (/** @type {number} */ factor) => () => {
      if (factor) state.camera.zoomBy(factor);
      else state.camera.userBounds = null;
      state.redraw();
    };
    this.actions.prepend(
      button(icon(ICONS.plus), "Zoom in", zoom(1.5)),
      button(icon(ICONS.minus), "Zoom out", zoom(1 / 1.5)),
      button(icon(ICONS.home), "Show all points", zoom(0)),
    );
  }

  get panel() {
    return this.state.run.panels[this.index];
  }

  /** Room for the colour bars, in every panel so that all keep one scale. */
  get topMargin() {
    const { layers, theme } = this.state;
    const hasBars = ["rho", "edges-e", "edges-g", "edges-s"].some((name) => layers.has(name));
    return hasBars ? 2 * theme.fontSize : 0;
  }

  /** The parts of the run that the points' colours depend on. */
  get frames() {
    const { run, layers, chosenCell } = this.state;
    const panels = layers.has("disagreements") || chosenCell ? run.panels : [this.panel];
    return panels.map(({ recording, edges, rho, regions }) => [recording, edges, rho, regions]);
  }

  cacheKey() {
    const { hovered, eventQueue, walkProgress } = this.state;
    const strokes = eventQueue.pending.filter((event) => "points" in event).length;
    return [super.cacheKey(), this.frames, hovered, strokes, this.input.version, walkProgress];
  }

  refresh() {
    const { fullName, source, generative, failed, form } = this.panel;
    setText(this.fullName, fullName);
    setText(this.source, source);
    this.form.refresh(form);
    this.element.classList.toggle("gv-generative", generative);
    this.element.classList.toggle("gv-failed", Boolean(failed));
  }

  draw() {
    const { state, panel } = this;
    const { title, summary, recording, cause } = panel;
    const frame = recording ? frameAt(recording.steps, state.timeline.step) : 0;
    const accuracy = recording?.accuracies[frame] ?? null;
    this.describe(title, summary, accuracy === null ? "" : `${formatPercent(accuracy)} correct`);
    setText(this.remark, remarks(state, panel, frame));
    this.cause.show(frame + 1 === recording?.steps.length ? cause : null);
    this.element.classList.toggle("gv-with-cause", !this.cause.element.hidden);
    this.element.classList.toggle("gv-with-summary", Boolean(summary));
    return super.draw();
  }

  /** Keeps the graph's pixels for as long as nothing changes them. */
  updateCache() {
    const { state, canvas, panel } = this;
    const view = `${canvas.width} ${canvas.height} ${state.camera.bounds} ${this.topMargin}`;
    const key = [state.version, view, this.frames];
    if (this.cache && isSame(key, this.cache.key)) return this.cache;
    this.viewport = new Viewport(state.camera.bounds, this.width, this.height, this.topMargin);
    this.marks = new Marks(state, this.index, this.viewport);
    if (canvas.width !== this.rasteriser.width || canvas.height !== this.rasteriser.height)
      this.rasteriser = new Rasteriser(canvas.width, canvas.height, this.ratio);
    this.updateBackground([state.version, view, state.layers.has("regions") && panel.regions]);
    const inputs = [view, ...graphInputs(state, panel, this.marks)];
    let graph = this.cache?.graph;
    if (!graph || !isSame(inputs, this.cache?.inputs)) {
      this.rasteriser.pixels.fill(0);
      paintGraph(this.rasteriser, state, panel, this.marks);
      graph = this.rasteriser.pixels.slice();
    }
    this.cache = { key, inputs, graph, steps: new Map() };
    return this.cache;
  }

  /** @param {unknown[]} key */
  updateBackground(key) {
    const { background, canvas, ratio, state } = this;
    if (isSame(key, background.key)) return;
    background.key = key;
    Object.assign(background.context.canvas, { width: canvas.width, height: canvas.height });
    background.context.scale(ratio, ratio);
    const renderer = new CanvasRenderer(background.context, state.theme);
    this.clear(renderer);
    paintBackground(renderer, state, this.panel, this.viewport);
  }

  /**
   * Rasterises the points once for each step. Between two steps only their pixels are blended, so
   * the animation's speed does not depend on the number of points.
   * @param {CanvasRenderer} renderer
   */
  paintScreen(renderer) {
    const { graph, steps } = this.updateCache();
    const { state, rasteriser } = this;
    const { step, nextStep, fade } = state.timeline;
    // While the view moves, one image a frame is all that there is time for.
    const wanted = fade && steps.size ? [step, nextStep] : [step];
    for (const old of steps.keys()) if (old !== step && old !== nextStep) steps.delete(old);
    const [now, next = now] = wanted.map((one) => {
      const known = steps.get(one);
      if (known) return known;
      rasteriser.pixels.set(graph);
      this.marks.paint(rasteriser, one);
      const pixels = rasteriser.pixels.slice();
      steps.set(one, pixels);
      return pixels;
    });
    rasteriser.crossFade(now, next, fade);
    const { canvas } = this.background.context;
    this.context.drawImage(canvas, 0, 0, canvas.width / this.ratio, canvas.height / this.ratio);
    rasteriser.drawOn(this.context);
    paintAnnotations(renderer, this);
    this.input.paint(renderer);
  }

  /** @param {Renderer} renderer */
  paint(renderer) {
    paintBackground(renderer, this.state, this.panel, this.viewport);
    paintGraph(renderer, this.state, this.panel, this.marks);
    this.marks.paint(renderer, this.state.timeline.step);
    paintAnnotations(renderer, this);
  }
}
