import { el } from "./dom.js";
import { nearestStop, Slider } from "./slider.js";
import { sliderPlot } from "./slider-plot.js";

/** The player's sliders. */
export class SliderRow {
  /** @param {PlayerState} state */
  constructor(state) {
    this.state = state;
    /** @type {Slider[]} */
    this.sliders = [];
    this.element = el("div", { class: "gv-sliders" });
  }

  /** @param {SliderSpec} spec */
  newSlider(spec) {
    const { state } = this;
    const slider = new Slider(spec, (chosen, preview) => {
      // A page with no server has runs at the stops only.
      const { stops, name } = slider.spec;
      const value = state.eventQueue.transmit ? chosen : stops[nearestStop(slider.spec, chosen)];
      state.eventQueue.send({ type: "set", name, value, ...(preview && { preview }) });
    });
    for (const type of ["pointerenter", "focus"])
      slider.input.addEventListener(type, () => state.eventQueue.onPointAt(spec.name));
    return slider;
  }

  refresh() {
    const { run, hidden, eventQueue, layers, theme } = this.state;
    if (
      `${run.sliders.map(({ name }) => name)}` !== `${this.sliders.map(({ spec }) => spec.name)}`
    ) {
      this.sliders = run.sliders.map((spec) => this.newSlider(spec));
      this.element.classList.toggle("gv-many-sliders", run.sliders.length > 3);
      this.element.replaceChildren(...this.sliders.map(({ element }) => element));
    }
    this.element.hidden = run.sliders.every(({ name }) => hidden.has(name));
    this.element.classList.toggle("gv-with-equations", !hidden.has("equations"));
    run.sliders.forEach((spec, i) => {
      const pending = /** @type {SliderValue | undefined} */ (eventQueue.pendingValue(spec.name));
      const slider = this.sliders[i];
      slider.refresh({ ...spec, value: pending ?? spec.value });
      slider.element.hidden = hidden.has(spec.name);
      slider.element.querySelector(".gv-slider-plot")?.remove();
      if (spec.plot && layers.has("plots")) slider.element.append(sliderPlot(spec.plot, theme));
    });
  }
}
