// Strokes drawn on a canvas: a small picture of a digit, or the pad that it is written on.
import { element } from "../page.js";

export function picture(strokes, pad, colour, side) {
  const canvas = element("canvas");
  canvas.width = canvas.height = side * devicePixelRatio;
  paint(canvas, strokes, pad, colour);
  return canvas;
}

export function paint(canvas, strokes, { size, pen }, colour) {
  const context = canvas.getContext("2d");
  context.setTransform(canvas.width / size, 0, 0, canvas.width / size, 0, 0);
  context.clearRect(0, 0, size, size);
  Object.assign(context, { lineWidth: pen, lineCap: "round", lineJoin: "round" });
  context.strokeStyle = colour;
  context.beginPath();
  for (const stroke of strokes) {
    context.moveTo(...stroke[0]);
    for (const point of stroke) context.lineTo(...point);
  }
  context.stroke();
}

/** As `listenForPen` takes it. `onChange` is called whenever the strokes have changed. */
export function sketchPad(canvas, onChange) {
  const drawing = { strokes: [], isPenDown: false };
  const set = (strokes, isPenDown) => {
    Object.assign(drawing, { strokes, isPenDown });
    onChange();
  };
  return {
    drawing,
    findCanvas: () => canvas,
    beginStroke: (point) => set([...drawing.strokes, [point]], true),
    extendStroke: (point) =>
      set(drawing.strokes.with(-1, [...drawing.strokes.at(-1), point]), true),
    endStroke: () => set(drawing.strokes, false),
    undo: () => set(drawing.strokes.slice(0, -1), false),
    clear: () => set([], false),
  };
}
