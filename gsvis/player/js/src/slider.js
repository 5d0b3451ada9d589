import { button, el, formula, setText } from "./dom.js";
import { formatNumber } from "./format.js";
import { isSame } from "./same.js";

/**
 * The index of the stop nearest to a value. An "auto" that is neither a stop nor a single number
 * takes the middle.
 * @param {Pick<SliderSpec, "stops" | "autoValue">} spec @param {SliderValue} value
 */
export function nearestStop({ stops, autoValue }, value) {
  if (stops.includes(value)) return stops.indexOf(value);
  const number = value === "auto" ? autoValue : value;
  if (number === null) return stops.length >> 1;
  const distances = stops.map((stop) =>
    Math.abs((stop === "auto" ? (autoValue ?? Infinity) : stop) - number),
  );
  return distances.indexOf(Math.min(...distances));
}

/**
 * A typed value, or null if it is none. A comma is a decimal point.
 * @param {string} text @param {boolean} hasAuto @returns {SliderValue | null}
 */
export function parseValue(text, hasAuto) {
  const typed = text.trim().toLowerCase().replace("−", "-").replace(",", ".");
  if (hasAuto && (typed === "" || typed === "auto")) return "auto";
  return typed && Number.isFinite(Number(typed)) ? Number(typed) : null;
}

/** A range input over a list of stops, with a field in which any value can be typed. */
export class Slider {
  /**
   * @param {SliderSpec} spec
   * @param {(value: SliderValue, isDragging: boolean) => void} onChange
   */
  constructor(spec, onChange) {
    this.spec = spec;
    this.onChange = onChange;
    this.value = spec.value;
    this.dragging = false;
    /** What `refresh` last showed, since writing the same again would cost a layout. @type {unknown[]} */
    this.shown = [];
    /** Whether a value has been reported during a drag, and no final one since. */
    this.previewing = false;
    // Positions count from 1, which makes k's position k itself.
    this.input = el("input", {
      type: "range",
      min: 1,
      step: 1,
      "aria-label": `${spec.symbol}, ${spec.title}`,
      "aria-description": spec.help,
    });
    this.field = el("input", {
      type: "text",
      class: "gv-value",
      inputmode: "decimal",
      autocomplete: "off",
      "aria-label": `Value of ${spec.symbol}`,
      title: `Type a value of ${spec.symbol}`,
    });
    this.isAuto = el("span", {}, "(auto)");
    this.auto = button("auto", `Let ${spec.symbol} be chosen from the data`, () =>
      this.choose("auto"),
    );
    this.title = el("span", { class: "gv-slider-name" });
    const readout = el("span", { class: "gv-readout" }, "=", this.field, this.isAuto);
    this.element = el(
      "div",
      { class: "gv-slider", title: spec.help },
      el("div", {}, el("var", {}, spec.symbol), readout, this.title, this.auto),
      this.input,
      formula(spec.equation ?? ""),
    );
    this.listenToRange();
    this.listenToField();
    this.refresh(spec);
  }

  listenToRange() {
    const { input } = this;
    const chosen = () => this.spec.stops[input.valueAsNumber - 1];
    input.addEventListener("input", () => this.choose(chosen(), this.dragging));
    input.addEventListener("change", () => this.choose(chosen()));
    input.addEventListener("pointerdown", () => {
      this.dragging = true;
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      input.addEventListener(type, () => {
        this.dragging = false;
        // A drag that ends where it began fires no "change".
        if (this.previewing) this.choose(chosen());
      });
    }
  }

  listenToField() {
    const { field } = this;
    field.addEventListener("focus", () => field.select());
    field.addEventListener("input", () => {
      field.setCustomValidity("");
      field.style.width = `${Math.max(field.value.length, 4) + 0.6}ch`;
    });
    field.addEventListener("change", () => {
      const value = parseValue(field.value, this.spec.hasAuto);
      if (value !== null) this.choose(value);
    });
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") field.value = this.digits;
      else if (key !== "Enter") return;
      const isValid = parseValue(field.value, this.spec.hasAuto) !== null;
      field.setCustomValidity(isValid ? "" : `${this.spec.symbol} must be a number.`);
      if (field.reportValidity()) field.blur();
    });
    field.addEventListener("blur", () => {
      field.setCustomValidity("");
      this.show(this.value);
    });
  }

  get digits() {
    if (this.value !== "auto") return formatNumber(this.value, 8);
    return this.spec.autoValue === null ? "auto" : formatNumber(this.spec.autoValue);
  }

  /** @param {SliderValue} value @param {boolean} isDragging */
  choose(value, isDragging = false) {
    const isNew = value !== this.value || isDragging !== this.previewing;
    this.previewing = isDragging;
    this.show(value);
    if (isNew) this.onChange(value, isDragging);
  }

  /** @param {SliderValue} value */
  show(value) {
    this.value = value;
    const { spec, field, input, digits } = this;
    this.isAuto.hidden = value !== "auto" || digits === "auto";
    this.auto.hidden = !spec.hasAuto || value === "auto";
    input.ariaValueText = this.isAuto.hidden ? digits : `${digits} (auto)`;
    if (!this.dragging) {
      input.max = `${spec.stops.length}`;
      input.valueAsNumber = 1 + nearestStop(spec, value);
    }
    if (document.activeElement === field) return; // the user is typing
    field.value = digits;
    field.style.width = `${digits.length + 0.6}ch`;
  }

  /** @param {SliderSpec} spec */
  refresh(spec) {
    this.spec = spec;
    const unused = spec.used === false;
    this.element.classList.toggle("gv-unused", unused);
    setText(this.title, unused ? `${spec.title} (unused)` : spec.title);
    const shown = [spec.value, spec.stops, spec.autoValue];
    if (!this.dragging && !(spec.value === this.value && isSame(shown, this.shown)))
      this.show(spec.value);
    this.shown = this.dragging ? [] : shown;
  }
}
