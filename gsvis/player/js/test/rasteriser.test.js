import assert from "node:assert/strict";
import { test } from "node:test";
import { Rasteriser } from "../src/rasteriser.js";

const COLOUR = 0xd0831f;

/** The area painted, in device pixels. */
function area(paint, ratio = 1) {
  const rasteriser = new Rasteriser(60, 40, ratio);
  paint(rasteriser);
  assert.ok(rasteriser.pixels.every((pixel) => !pixel || (pixel & 0xffffff) === COLOUR));
  return rasteriser.pixels.reduce((sum, pixel) => sum + (pixel >>> 24) / 255, 0);
}

test("a mark covers its shape's area", () => {
  const areas = {
    circle: 100 * Math.PI,
    ring: 36 * Math.PI,
    square: 2 * 12 ** 2,
    star: 5 * 10 * 4.8 * Math.sin(Math.PI / 5),
  };
  for (const [shape, exact] of Object.entries(areas)) {
    const painted = area((rasteriser) => rasteriser.mark({ shape, radius: 5 }, 15, 10, COLOUR), 2);
    assert.ok(Math.abs(painted / exact - 1) < 0.05, `${shape}: ${painted}`);
  }
});

test("a mark at the edge of the image is cut off, and neither dropped nor wrapped", () => {
  const painted = (x, y) =>
    area((image) => image.mark({ shape: "circle", radius: 8 }, x, y, COLOUR));
  const whole = painted(30, 20);
  assert.ok(Math.abs(painted(0, 20) + painted(60, 20) - whole) < 1e-6);
  assert.ok(Math.abs(painted(30, 0) + painted(30, 40) - whole) < 1e-6);
  assert.ok(Math.abs(painted(0, 20) / whole - 0.5) < 0.05);
  assert.equal(painted(-20, 20), 0);
});

test("a segment covers its length times its width, within the image", () => {
  const painted = (...ends) => Math.round(area((image) => image.segments(ends, COLOUR, 1)));
  assert.deepEqual([painted(5, 5, 45, 35), painted(35, 30, 20, 10)], [50, 25]);
  assert.deepEqual([painted(-1e7, 9, 1e7, 9), painted(70, 0, 70, 30)], [60, 0]);
  assert.equal(painted(9, 9, 9, 9), 0);
});

test("a cross-fade blends colours, and a mark that appears keeps its colour", () => {
  const rasteriser = new Rasteriser(3, 1, 1);
  const [red, blue] = [0xff0000fe, 0xfffe0000];
  rasteriser.crossFade(Int32Array.of(red, 0, red), Int32Array.of(blue, blue, red), 0.5);
  assert.deepEqual([...Uint32Array.from(rasteriser.pixels)], [0xff7f007f, 0x7ffe0000, red]);
});
