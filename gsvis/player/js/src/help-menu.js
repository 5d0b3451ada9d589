import { el, formula, menu } from "./dom.js";
import { KEY_HELP } from "./keys.js";

const PICTURE = {
  "The graph":
    "Each point is joined to its nearest neighbours. Only the stars have a given label; at each " +
    "step, scores for their classes pass one edge further.",
  Colour: "The class with the highest score. It is pale while that is weak or uncertain.",
  "% correct": "How many of the unlabelled points have their true class, which no method sees.",
  "Nearest label":
    "The accuracy of giving each point the class of its nearest star, with no graph.",
};

/** Each with the tool that it needs. */
const TOOLS = {
  "Random walkers": ["why", "Choose Why?, click a point, and press Walkers on its card."],
  "Many labels": [
    "find",
    "Choose Find, drag around the points or search for them, and press Label all.",
  ],
};

const SPECTRUM = {
  Eigenvectors:
    "Solutions of (D − W)u = λDu, for the weights W and the degrees D. A small λ means that u " +
    "changes little along the edges. Spectral clustering splits the points by the sign of the second.",
};

/** @param {GenerativeModel} model */
function modelTerms({ average }) {
  return {
    "p(x | class)":
      "The class-conditional density: how likely a place is for a point of that class.",
    Prior: "The class's estimated share of all points. A point's score is prior × density.",
    "Curves L+, L−":
      `A class's ${average} density at the other classes' stars. A steep rise means that the ` +
      "class is spreading into another, so it stops at the curve's inflection.",
    Delayed: "The rule would have stopped the class before the labels had spread, so it went on.",
  };
}

/** Explains the picture and the sliders, for those who cannot hover. */
export class HelpMenu {
  /** @param {PlayerState} state */
  constructor(state) {
    this.state = state;
    this.list = el("dl");
    this.element = menu("Help", this.list);
    this.element.classList.add("gv-help");
    this.element.addEventListener("toggle", () => this.refresh());
  }

  refresh() {
    if (!this.element.open) return;
    const { sliders, model } = this.state.run;
    const isPrecomputed = !this.state.eventQueue.transmit;
    const lowerRow = this.state.rowName === "eigenvectors" ? SPECTRUM : model && modelTerms(model);
    const tools = Object.entries(TOOLS).filter(([, [tool]]) => this.state.tools.includes(tool));
    const terms = [
      ...Object.entries({ ...PICTURE, ...lowerRow }),
      ...tools.map(([term, [, text]]) => [term, text]),
    ];
    this.list.replaceChildren(
      ...terms.flatMap(([term, text]) => [el("dt", {}, term), el("dd", {}, text)]),
      ...sliders.flatMap(({ symbol, help, equation, stops }) => [
        el("dt", {}, el("var", {}, symbol)),
        el(
          "dd",
          {},
          help,
          isPrecomputed ? ` Computed for ${stops.join(", ")}. ` : " ",
          formula(equation ?? ""),
        ),
      ]),
      el("dt", {}, "Keys"),
      el("dd", {}, KEY_HELP),
    );
  }
}
