/** These use every key: an open list or dialog, a data grid, and a box for longer text. */
const USES_ALL_KEYS =
  "textarea, [contenteditable], [role=grid], [role=dialog], dialog, [role=listbox], " +
  "[role=combobox][aria-expanded=true], select:open, .gv-body[tabindex]";
const TEXT_FIELD = "input:is([type=text], [type=number], :not([type])):not([role=combobox])";
const NUMBER_FIELD =
  "[type=number], [inputmode=numeric], [inputmode=decimal], .st-key-lesson-number *";
const SLIDER = "[type=range], [role=slider]";
const PRESSABLE = "button, summary, select, [type=checkbox], [type=radio]";
const ARROW_GROUP = "[role=tab], [role=radio], [type=radio], [role=radiogroup] *";

/** Every key, for the Help menu. */
export const KEY_HELP =
  "Space plays or pauses; ← → Home End move along the timeline; + − change the speed; " +
  "F presents; Page Down and Page Up go forward and back.";

/**
 * The player's keys work anywhere on the page. The control that has the focus gets a key only
 * where the user must mean that control, and not because it was the last one touched.
 */
export class Keys {
  /** @param {PlayerState} state @param {(on: boolean) => void} present */
  constructor(state, present) {
    this.state = state;
    this.present = present;
    /** Whether Tab has moved the focus, and the control there has not been used since. */
    this.tabbed = false;
    /** The text field that the user has entered or typed in, until Enter. @type {unknown} */
    this.editing = null;
  }

  /** @param {Event} event A "pointerdown" or an "input". */
  touch({ type, target }) {
    if (type === "pointerdown") this.tabbed = false;
    this.editing = target;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Tab") this.tabbed = true;
    if (event.key === "Enter") [this.tabbed, this.editing] = [false, null];
    const target = /** @type {HTMLElement} */ (event.target);
    const action = this.actionOf(event);
    if (!action || event.altKey || this.isForControl(event, target)) return;
    event.preventDefault();
    if (event.key !== "Escape") event.stopPropagation(); // that also closes a menu
    // A control acts when Space comes up, whatever was done when it went down.
    if (event.key === " " && target.closest(PRESSABLE)) target.blur();
    action();
    this.state.redraw();
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target */
  isForControl({ key }, target) {
    const { root, presenting, hovered, tool } = this.state;
    if (root.querySelector("dialog[open]")) return true;
    if (presenting && !root.contains(target)) return false; // the control is out of sight
    // A browser that lacks `:open` would refuse the whole selector outside of `:is`.
    if (target.closest(`:is(${USES_ALL_KEYS})`)) return true;
    if (key.startsWith("Page")) return false;
    if (target.matches(TEXT_FIELD)) {
      if (/^[ fb]$/i.test(key)) return !target.matches(NUMBER_FIELD);
      return key.length === 1 || this.tabbed || this.editing === target;
    }
    if (key === " ") return this.tabbed && target.matches(PRESSABLE);
    if (!key.startsWith("Arrow")) return false;
    const movesPoint = target.matches("canvas") && hovered !== null && tool === "move";
    return movesPoint || target.matches(SLIDER) || (this.tabbed && target.matches(ARROW_GROUP));
  }

  /** A clicker sends Page Up, Page Down, and B or a dot. @param {KeyboardEvent} event */
  actionOf({ key, shiftKey, ctrlKey, metaKey }) {
    const { timeline, eventQueue, run, presenting, tools } = this.state;
    const stepBy = (/** @type {number} */ by) => () => timeline.seek(timeline.index + by);
    const pageBy = (/** @type {number} */ by) =>
      run.view.caption
        ? () => eventQueue.send({ type: "page", by })
        : (presenting || this.state.fillsWindow) && stepBy(by);
    /** @type {Record<string, false | (() => void)>} */
    const plain = {
      " ": () => timeline.toggle(),
      arrowleft: !shiftKey && stepBy(-1),
      arrowright: !shiftKey && stepBy(1),
      home: () => timeline.seek(0),
      end: () => timeline.seek(timeline.last),
      "+": () => timeline.changeSpeed(1),
      "=": () => timeline.changeSpeed(1),
      "-": () => timeline.changeSpeed(-1),
      f: () => this.present(!presenting),
      escape: presenting && (() => this.present(false)),
      pageup: pageBy(-1),
      pagedown: pageBy(1),
      b: presenting && (() => timeline.toggle()),
      ".": presenting && (() => timeline.toggle()),
    };
    const send = (/** @type {"undo" | "redo"} */ type) =>
      (tools.includes("label") || run.view.can_undo || run.view.can_redo) &&
      (() => eventQueue.send({ type }));
    /** @type {typeof plain} */
    const withControl = { z: send(shiftKey ? "redo" : "undo"), y: send("redo") };
    return (ctrlKey || metaKey ? withControl : plain)[key?.toLowerCase()];
  }
}
