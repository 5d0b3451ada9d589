import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { cssColour } from "./colours.js";
import { button, context2d, el, setText } from "./dom.js";
import { formatInteger } from "./format.js";
import { CanvasRenderer } from "./renderers.js";
import { download, fileName, headerHeight, paintHeader } from "./save.js";
import { webmFile } from "./webm.js";

/** @typedef {import("./figure.js").Figure} AnyFigure */
/** @typedef {(fraction: number) => Promise<void>} Report Throws if the encoding is to stop. */

const FRAME_MILLISECONDS = 60;
const LAST_FRAME_MILLISECONDS = 2000;
const FRAMES_BETWEEN_KEY_FRAMES = 100;
const MAX_QUEUED_FRAMES = 4;
/** In a GIF's frame, the palette index of a pixel that stays as it was. */
const UNCHANGED = 255;

/** The visible figures on one canvas, laid out as on screen, at any position of the timeline. */
class Composite {
  /** @param {PlayerState} state @param {AnyFigure[]} figures */
  constructor(state, figures) {
    this.state = state;
    const visible = figures.filter(({ canvas }) => canvas.offsetParent);
    const enlarged = visible.findLast(({ element }) => element.matches(".gv-enlarged"));
    this.figures = enlarged ? [enlarged] : visible;
    const boxes = this.figures.map(({ canvas }) => canvas.getBoundingClientRect());
    this.band = headerHeight(visible[0]);
    const left = Math.min(...boxes.map((box) => box.left));
    const top = Math.min(...boxes.map((box) => box.top)) - this.band;
    this.boxes = boxes.map((box) => [box.left - left, box.top - top, box.width, box.height]);
    const even = (/** @type {number} */ size) => 2 * Math.ceil(size / 2); // as video codecs need
    this.width = even(Math.max(...boxes.map((box) => box.right)) - left);
    this.height = even(Math.max(...boxes.map((box) => box.bottom)) - top + this.band);
    this.canvas = el("canvas", { width: this.width, height: this.height });
    this.context = context2d(this.canvas, { willReadFrequently: true });
  }

  /** @param {number} position */
  paint(position) {
    const { context, width, height, band } = this;
    const { timeline, theme, run } = this.state;
    const renderer = new CanvasRenderer(context, theme);
    timeline.seek(position);
    context.fillStyle = cssColour(theme.background);
    context.fillRect(0, 0, width, height);
    this.figures.forEach((figure, i) => {
      const [x, y, boxWidth, boxHeight] = this.boxes[i].map(Math.round);
      figure.draw();
      context.setTransform(1, 0, 0, 1, x, y);
      context.drawImage(figure.canvas, 0, 0, boxWidth, boxHeight);
      paintHeader(figure, renderer);
    });
    context.resetTransform();
    const [step, last] = [timeline.step, timeline.steps[timeline.last]].map(formatInteger);
    const settings = run.sliders.map(({ symbol, value }) => `${symbol} = ${value}`).join(", ");
    renderer.text(`Step ${step} of ${last}`, 8, height - band / 2, theme.foreground, { size: 1 });
    renderer.text(settings, width - 8, height - band / 2, theme.muted, { align: "end" });
  }

  /** @param {number} position */
  pixelsAt(position) {
    this.paint(position);
    return this.context.getImageData(0, 0, this.width, this.height).data;
  }
}

/** Fades between the timeline's frames, as the player does. @param {Composite} composite @param {Report} report */
async function encodeWebm(composite, report) {
  const { width, height } = composite;
  const { last, framesPerSecond } = composite.state.timeline;
  const advance = (framesPerSecond * FRAME_MILLISECONDS) / 1000;
  const count = Math.ceil(last / advance + LAST_FRAME_MILLISECONDS / FRAME_MILLISECONDS);
  /** @type {import("./webm.js").EncodedFrame[]} */
  const frames = [];
  const encoder = new VideoEncoder({
    output: (chunk) => {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      const milliseconds = Math.round(chunk.timestamp / 1000);
      frames.push({ bytes, milliseconds, isKey: chunk.type === "key" });
    },
    error: () => {}, // the next call of the encoder throws
  });
  try {
    const framerate = 1000 / FRAME_MILLISECONDS;
    encoder.configure({ codec: "vp8", width, height, framerate, bitrate: 5 * width * height });
    for (let i = 0; i < count; i++) {
      composite.paint(Math.min(i * advance, last));
      const duration = 1000 * FRAME_MILLISECONDS;
      const frame = new VideoFrame(composite.canvas, { timestamp: i * duration, duration });
      encoder.encode(frame, { keyFrame: i % FRAMES_BETWEEN_KEY_FRAMES === 0 });
      frame.close();
      if (encoder.encodeQueueSize > MAX_QUEUED_FRAMES)
        await new Promise((done) => encoder.addEventListener("dequeue", done, { once: true }));
      await report(i / count);
    }
    await encoder.flush();
  } finally {
    if (encoder.state !== "closed") encoder.close();
  }
  if (frames.length < count) throw new Error("The browser's encoder dropped frames.");
  return webmFile(frames, { width, height, frameMilliseconds: FRAME_MILLISECONDS });
}

/** One picture for each frame of the timeline. @param {Composite} composite @param {Report} report */
async function encodeGif(composite, report) {
  const { width, height, state } = composite;
  const { last, framesPerSecond } = state.timeline;
  const sampled = [0, last >> 2, last >> 1, last];
  const samples = new Uint8ClampedArray(sampled.length * 4 * width * height);
  for (const [i, frame] of sampled.entries())
    samples.set(composite.pixelsAt(frame), i * 4 * width * height);
  const background = new Uint8Array(Uint32Array.of(state.theme.background).buffer, 0, 3);
  if (background.some((value, channel) => Math.abs(value - samples[channel]) > 8))
    throw new Error("The browser's privacy settings keep the page from reading its own picture.");

  const colours = quantize(samples, UNCHANGED);
  const palette = Array.from({ length: 256 }, (_, index) => colours[index] ?? [0, 0, 0]);
  const gif = GIFEncoder();
  /** @type {Uint8Array | undefined} */
  let shown;
  for (let frame = 0; frame <= last; frame++) {
    const indices = applyPalette(composite.pixelsAt(frame), colours);
    const changes = indices.map((index, pixel) => (index === shown?.[pixel] ? UNCHANGED : index));
    gif.writeFrame(changes, width, height, {
      palette: frame === 0 ? palette : null,
      delay: frame < last ? 1000 / framesPerSecond : LAST_FRAME_MILLISECONDS,
      transparent: true,
      transparentIndex: UNCHANGED,
      dispose: 1, // keep this frame under the next
    });
    shown = indices;
    await report(frame / (last + 1));
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}

/** Lets the page respond. Unlike a timer, a message is not delayed in a background tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = done;
    port2.postMessage(null);
  });
}

/**
 * Saves the animation. Each frame is painted and encoded in turn, however long that takes, while
 * a modal dialog keeps the user from changing the picture.
 */
export class VideoExport {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.text = el("span", { role: "status" });
    this.bar = el("progress", { max: 1 });
    this.close = button("Cancel", "Stop saving", () => this.dialog.close());
    this.dialog = el("dialog", { class: "gv-dialog" }, this.text, this.bar, this.close);
    this.dialog.addEventListener("close", () => player.root.classList.remove("gv-exporting"));
    this.buttons = [
      button("Save video", "Save the animation as a WebM video", () => this.save("webm")),
      button("Save GIF", "Save the animation as a GIF, for slides", () => this.save("gif")),
    ];
  }

  /** @param {"webm" | "gif"} format */
  async save(format) {
    const { state } = this.player;
    const { wantedStep, steps } = state.timeline;
    this.show(`Saving the ${format === "gif" ? "GIF" : "video"}…`, "Cancel");
    this.buttons[0].closest("details")?.removeAttribute("open");
    this.dialog.showModal();
    this.player.root.classList.add("gv-exporting");
    try {
      download(await this.encode(format), fileName(state, [], format));
      this.dialog.close();
    } catch (error) {
      this.show(`Nothing was saved. ${error instanceof Error ? error.message : error}`, "Close");
    }
    state.timeline.seek(steps.includes(wantedStep) ? steps.indexOf(wantedStep) : Infinity);
    state.redraw();
  }

  /** @param {"webm" | "gif"} format */
  async encode(format) {
    const { player, dialog } = this;
    const { state } = player;
    if (format === "webm" && !("VideoEncoder" in window))
      throw new Error(
        "This browser encodes no video here: that takes https or localhost. Save a GIF instead.",
      );
    while (dialog.open && (state.run.progress || player.awaitingAnswer))
      await new Promise((done) => setTimeout(done, 100));
    const { run } = state.run;
    /** @type {Report} */
    const report = async (fraction) => {
      this.bar.value = fraction;
      await nextTask();
      if (!dialog.open || !dialog.isConnected) throw new Error("It was cancelled.");
      if (state.run.run !== run) throw new Error("The run changed meanwhile.");
    };
    await report(0);
    return (format === "gif" ? encodeGif : encodeWebm)(
      new Composite(state, player.figures),
      report,
    );
  }

  /** @param {string} text @param {"Cancel" | "Close"} action */
  show(text, action) {
    setText(this.text, text);
    setText(this.close, action);
    this.bar.hidden = action === "Close";
    this.bar.removeAttribute("value");
  }
}
