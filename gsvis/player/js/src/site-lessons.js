import { button, el, setText } from "./dom.js";
import { PrecomputedClient, readIndex } from "./precomputed.js";
import { parseValue } from "./slider.js";

/** As `typed_number` in gsvis/lessons/answers.py. A field of type "number" would read 0,5 as 5. */
const NUMBER = String.raw` *[+\-−]?(?![1-9]\d{0,2},\d{3}[ %]*$)(\d+[.,]?\d*|[.,]\d+)([eE][+\-]?\d{1,2})? *%? *`;
const NUMBER_HINT = "A number such as 0.5 or 1200, with no comma between thousands";

/**
 * @typedef {object} Slide From gsvis/site/lessons.py. Its texts are HTML.
 * @property {string} lesson
 * @property {string} title
 * @property {number} step Counted from 1.
 * @property {boolean} revealed
 * @property {boolean} showsAttempt The answer to a goal shows the student's own run.
 * @property {string} hint
 * @property {GridIndex} grid
 * @property {{text: string, verdict: string}[]} choices
 * @property {{value: number, tolerance: number, prompt: string, right: string, wrong: string}?} number
 *   Its verdicts have "GUESS" in the place of the student's number.
 */

/** @typedef {Run & {slide?: {text: string, equation: string, verdict: string}}} SlideRun */

const STORAGE_KEY = `gsvis-lessons-1:${location.pathname}`;

/** What this tab showed before a reload. @returns {{place?: number, verdicts?: [number, string][]}} */
function savedProgress() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {}; // the browser blocks storage
  }
}

/** From HTML that Python has escaped. @param {string} html */
function fromHtml(html) {
  const template = el("template");
  template.innerHTML = html;
  return template.content;
}

/** A site's lessons: the slide's text and controls beside the player. */
class LessonsPage {
  /** @param {Slide[]} slides @param {HTMLElement} main */
  constructor(slides, main) {
    this.slides = slides;
    /** An index into `slides`. */
    this.place = 0;
    /** Counts the slides shown or reset, each of which restarts the animation. */
    this.resets = 0;
    /** How the student's prediction fared, by the answer's place. @type {Map<number, string>} */
    this.verdicts = new Map(savedProgress().verdicts);
    this.explanationClosed = false;
    /** For the slide's first run. */
    this.note = "";
    this.client = new PrecomputedClient(main);
    this.client.onRun = (/** @type {Run} */ run) => this.describe(run);
    this.client.onEvent = (/** @type {PlayerEvent} */ event) => this.handle(event);

    const firsts = slides.filter(({ step, revealed }) => step === 1 && !revealed);
    this.menu = el(
      "select",
      { "aria-label": "Lesson" },
      ...firsts.map(({ lesson, title }, i) =>
        el("option", { value: lesson }, `${i + 1}. ${title}`),
      ),
    );
    this.menu.addEventListener("change", () => this.go(this.find(this.menu.value, 1)));
    this.back = button("Back", "Page Up", () => this.go(this.place - 1));
    this.forward = button("", "Page Down", () => this.go(this.place + 1));
    this.count = el("span");
    this.text = el("div", { "aria-live": "polite" });
    this.choices = el("div", { class: "site-choices" });
    this.equation = el("div");
    this.reset = button("Reset", "Put the sliders back", () => this.show(this.place));
    const navigation = el("div", { class: "site-row" }, this.back, this.count, this.forward);
    const keys = el(
      "p",
      { class: "lesson-keys" },
      el("span", {}, el("kbd", {}, "F"), " full screen"),
    );
    const footer = el("div", { class: "site-row" }, this.reset, keys);
    main.before(
      el("div", { class: "lesson-slide" }, this.menu, navigation, this.text, this.choices),
    );
    main.after(el("div", { class: "lesson-slide" }, this.equation, footer));
    addEventListener("popstate", () => this.openLink());
    addEventListener("pagehide", () => {
      const progress = { place: this.place, verdicts: [...this.verdicts] };
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(progress));
    });
    this.openLink(savedProgress().place);
  }

  /** The place of a step's question, or -1. @param {string} lesson @param {number} step */
  find(lesson, step) {
    return this.slides.findIndex((slide) => slide.lesson === lesson && slide.step === step);
  }

  /** @param {number} [lastPlace] If this is the answer to the link's question, it stays open. */
  openLink(lastPlace) {
    const query = new URLSearchParams(location.search);
    const lesson = query.get("lesson")?.toLowerCase() ?? this.slides[0].lesson;
    const step = query.get("step") ?? "1";
    const [first, wanted] = [this.find(lesson, 1), this.find(lesson, Number(step))];
    if (first < 0)
      this.show(0, `There is no lesson “${lesson.slice(0, 40)}”, so this is the first.`);
    else if (wanted >= 0) this.show(lastPlace === wanted + 1 ? lastPlace : wanted);
    else this.show(first, `This lesson has no step “${step.slice(0, 20)}”, so this is its first.`);
  }

  /** Each step is an entry of the browser's history. @param {number} place */
  go(place) {
    const [from, to] = [this.slides[this.place], this.slides[place]];
    if (!to) return;
    if (to.lesson !== from.lesson || to.step !== from.step) {
      const query = new URLSearchParams(location.search);
      query.set("lesson", to.lesson);
      query.set("step", `${to.step}`);
      history.pushState(null, "", `?${query}`);
    }
    this.show(place);
  }

  /** @param {number} place */
  async show(place, note = "") {
    const { client, slides } = this;
    Object.assign(this, { place, note, explanationClosed: false, resets: this.resets + 1 });
    const { grid, showsAttempt } = slides[place];
    const keepsRun = showsAttempt && slides[place - 1].grid === client.shownGrid;
    await client.open(grid, keepsRun ? client.shownPositions : grid.start);
    // If the slide could not be loaded, the client has gone back to the one on screen.
    this.place = Math.max(
      slides.findIndex((slide) => slide.grid === client.grid),
      0,
    );
  }

  /** @param {PlayerEvent} event */
  handle(event) {
    if (event.type === "page") this.go(this.place + event.by);
    if (event.type !== "select") return;
    this.explanationClosed = true;
    this.client.request(this.client.positions);
  }

  /** Text and picture change together, once the run has arrived. @param {SlideRun} run */
  describe(run) {
    const slide = this.slides[this.place];
    const resetKey = `${this.resets}`;
    if (resetKey !== this.client.player?.state.run.view.reset_key) this.showControls(slide);
    if (!slide.revealed) this.verdicts.set(this.place + 1, run.slide?.verdict ?? "");
    const verdict = this.verdicts.get(this.place);
    const hint = slide.hint && `<p class="lesson-hint">${slide.hint}</p>`;
    const withVerdict = (/** @type {string} */ html) =>
      html.replace(/<p class="lesson-asked">.*?<\/p>/s, (asked) =>
        verdict ? `${asked}<p class="lesson-guess">${verdict}</p>` : asked,
      );
    this.text.replaceChildren(fromHtml(withVerdict(run.slide?.text ?? "") + hint));
    this.equation.replaceChildren(fromHtml(run.slide?.equation ?? ""));
    this.reset.disabled = run.sliders.every(({ name, value }) => value === slide.grid.start[name]);
    run.view.reset_key = resetKey;
    run.view.caption = withVerdict(run.view.caption);
    run.view.alert ||= this.note;
    if (this.explanationClosed) run.why = null;
  }

  /** @param {Slide} slide */
  showControls(slide) {
    const next = this.slides[this.place + 1];
    const steps = this.slides.findLast(({ lesson }) => lesson === slide.lesson)?.step;
    const onward = !next ? "The end" : next.lesson === slide.lesson ? "Next" : "Next lesson";
    this.menu.value = slide.lesson;
    setText(this.count, `Question ${slide.step} of ${steps}`);
    setText(this.forward, slide.revealed ? onward : "Reveal");
    this.forward.classList.toggle("site-primary", slide.revealed);
    this.forward.disabled = !next;
    this.back.disabled = this.place === 0;
    this.choices.replaceChildren(...(slide.revealed ? [] : this.answerControls(slide)));
  }

  /** @param {Slide} slide */
  answerControls({ choices, number }) {
    const answerPlace = this.place + 1;
    const predict = (/** @type {string} */ verdict) => {
      this.verdicts.set(answerPlace, verdict);
      this.go(answerPlace);
    };
    if (!number) {
      return choices.map(({ text, verdict }) => {
        const element = el("button", { type: "button" }, fromHtml(text));
        element.addEventListener("click", () => predict(verdict));
        return element;
      });
    }
    const { value, tolerance, prompt, right, wrong } = number;
    const input = el("input", {
      inputmode: "decimal",
      pattern: NUMBER,
      title: NUMBER_HINT,
      required: "",
    });
    const label = el("label", {}, prompt, input);
    const form = el("form", { class: "site-row" }, label, el("button", {}, "Check"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const guess = Number(parseValue(input.value.replace("%", ""), false));
      const isAccepted = Math.abs(guess - value) <= tolerance + 1e-9 * Math.abs(value);
      predict((isAccepted ? right : wrong).replace("GUESS", `${guess}`));
    });
    return [form];
  }
}

new LessonsPage(await readIndex(), document.querySelector("main") ?? document.body);
