import { blend } from "./colours.js";
import { context2d } from "./dom.js";
import { signedDistance } from "./shapes.js";

/** @typedef {{halfSize: number, offsets: Int32Array, columns: Int32Array, coverage: Uint8Array}} Mask */

/**
 * Blends marks and lines into a transparent image. Without a GPU, canvas paths are too slow for
 * many points. It reads no pixel from a canvas, since privacy settings garble those.
 */
export class Rasteriser {
  /**
   * @param {number} width @param {number} height In device pixels.
   * @param {number} ratio Device pixels per CSS pixel.
   */
  constructor(width, height, ratio) {
    /** Signed, so that the loops stay in integers, which makes them twice as fast. */
    this.pixels = new Int32Array(width * height);
    this.width = width;
    this.height = height;
    this.ratio = ratio;
    /** @type {WeakMap<Glyph, Mask>} */
    this.masks = new WeakMap();
    /** Each run makes its glyphs anew, mostly with the same sizes. @type {Map<string, Mask>} */
    this.masksByLook = new Map();
    /** @type {ReturnType<typeof context2d> | undefined} */
    this.context = undefined;
  }

  /** @param {Glyph} glyph @param {number} x @param {number} y @param {Colour} colour */
  mark(glyph, x, y, colour) {
    const { halfSize, offsets, columns, coverage } = this.masks.get(glyph) ?? this.addMask(glyph);
    const { pixels, width, height, ratio } = this;
    const column = Math.floor(x * ratio);
    const row = Math.floor(y * ratio);
    const margin = Math.min(column, row, width - 1 - column, height - 1 - row);
    if (!(margin >= -halfSize)) return;
    const isCut = margin < halfSize;
    const centre = row * width + column;
    for (let i = 0; i < offsets.length; i++) {
      const at = centre + offsets[i];
      if (isCut) {
        const x = column + columns[i];
        if (x < 0 || x >= width || at < 0 || at >= pixels.length) continue;
      }
      pixels[at] = over(pixels[at], colour, coverage[i]);
    }
  }

  /**
   * Steps along each segment's longer axis, and covers the pixels across it, in 256ths of a pixel.
   * @param {number[]} ends The x and y of each segment's two ends.
   * @param {Colour} colour @param {number} lineWidth
   */
  segments(ends, colour, lineWidth) {
    const { pixels, width, height, ratio } = this;
    for (let i = 0; i < ends.length; i += 4) {
      const steep = Math.abs(ends[i + 3] - ends[i + 1]) > Math.abs(ends[i + 2] - ends[i]);
      const from = ratio * ends[i + +steep];
      const to = ratio * ends[i + 2 + +steep];
      const start = ratio * ends[i + +!steep];
      const slope = (ratio * ends[i + 2 + +!steep] - start) / (to - from);
      const thickness = (256 * ratio * lineWidth * Math.sqrt(1 + slope * slope)) | 0;
      const last = Math.min(Math.max(from, to), steep ? height : width);
      const along = steep ? width : 1;
      const across = steep ? 1 : width;
      const side = 256 * (steep ? width : height);
      for (let u = Math.max(Math.round(Math.min(from, to)), 0) | 0; u + 0.5 < last; u++) {
        const edge = 256 * (start + slope * (u + 0.5 - from)) - thickness / 2;
        if (edge < -thickness || edge > side) continue;
        const high = Math.min((edge | 0) + thickness, side);
        let low = Math.max(edge | 0, 0);
        for (let at = u * along + (low >> 8) * across; low < high; at += across) {
          const next = Math.min((low | 255) + 1, high);
          pixels[at] = over(pixels[at], colour, Math.min(next - low, 255));
          low = next;
        }
      }
    }
  }

  /**
   * Makes the image a blend of two others.
   * @param {Int32Array} from @param {Int32Array} to @param {number} fraction From 0 to 1.
   */
  crossFade(from, to, fraction) {
    const { pixels } = this;
    const amount = Math.round(256 * fraction);
    pixels.set(from);
    for (let i = 0; from !== to && i < pixels.length; i++) {
      if (from[i] === to[i]) continue;
      const added = (to[i] >>> 24) * amount;
      const alpha = (from[i] >>> 24) * (256 - amount) + added;
      pixels[i] = blend(from[i], to[i], ((added << 8) / alpha) | 0) | ((alpha >> 8) << 24);
    }
  }

  /** Lays the image over a picture. @param {CanvasDrawImage} context */
  drawOn(context) {
    const { pixels, width, height, ratio } = this;
    this.context ??= context2d(new OffscreenCanvas(width, height), { willReadFrequently: true });
    this.context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
    context.drawImage(this.context.canvas, 0, 0, width / ratio, height / ratio);
  }

  /** @param {Glyph} glyph */
  addMask(glyph) {
    const look = `${glyph.shape} ${glyph.radius}`;
    const mask = this.masksByLook.get(look) ?? this.newMask(glyph);
    if (this.masksByLook.size > 100) this.masksByLook.clear();
    this.masksByLook.set(look, mask);
    this.masks.set(glyph, mask);
    return mask;
  }

  /** @param {Glyph} glyph @returns {Mask} */
  newMask(glyph) {
    const radius = glyph.radius * this.ratio;
    const halfSize = Math.ceil(1.4 * radius);
    const distance = signedDistance(glyph.shape, radius);
    const [offsets, columns, coverage] = /** @type {number[][]} */ ([[], [], []]);
    for (let y = -halfSize; y <= halfSize; y++) {
      for (let x = -halfSize; x <= halfSize; x++) {
        const covered = Math.min(0.5 - distance(x, y), 1);
        if (covered < 0.08) continue;
        offsets.push(y * this.width + x);
        columns.push(x);
        coverage.push(255 * covered);
      }
    }
    return {
      halfSize,
      offsets: Int32Array.from(offsets),
      columns: Int32Array.from(columns),
      coverage: Uint8Array.from(coverage),
    };
  }
}

/**
 * A colour over a pixel whose alpha is not premultiplied.
 * @param {number} pixel @param {Colour} colour @param {number} coverage From 1 to 255.
 */
function over(pixel, colour, coverage) {
  const alpha = coverage + ((((pixel >>> 24) + 1) * (255 - coverage)) >> 8);
  return blend(pixel, colour, ((coverage << 8) / alpha) | 0) | (alpha << 24);
}
