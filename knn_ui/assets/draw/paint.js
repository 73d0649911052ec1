// Paints the map's two layers: the stored digits, and over them the visitor's own.

import { clamp } from "../page.js";
import { fromHex, outline, SIDE } from "./bitmaps.js";

const CELLS_ACROSS = 36; // at most, with one digit to a cell
const SMALLEST_CELL = 13; // pixels
const CELL_GROWTH = 0.2; // cells grow as the zoom to this power, so that digits become legible
const FILL = 0.82; // of its cell
const OWN_SIZE = 40;
const SMALL_SIZE = 22;
const LIFT = 58; // a digit floats this far from its place, or it would hide its own voters
const VOTER_ZOOM = 6; // from here on there is room to show voters as digits
const DOT = 4;

/** Returns the digits that found room, each with its pixel. */
export function paintStored(canvas, camera, digits, isDimmed) {
  const context = cleared(canvas, camera);
  const project = camera.projection();
  const [width, height] = camera.size;
  const [left, top] = project([0, 0]);
  const cell = Math.max(SMALLEST_CELL, width / CELLS_ACROSS) * camera.zoom ** CELL_GROWTH;
  const cells = new Map();
  for (const digit of digits) {
    const [x, y] = project(digit.place);
    const [column, row] = [Math.round((x - left) / cell), Math.round((y - top) / cell)];
    const isInView = x > -cell && y > -cell && x < width + cell && y < height + cell;
    const key = `${column} ${row}`;
    if (isInView && !cells.has(key)) {
      cells.set(key, { digit, pixel: [left + column * cell, top + row * cell] });
    }
  }
  context.globalAlpha = isDimmed ? 0.7 : 1;
  for (const { digit, pixel } of cells.values()) paintDigit(context, digit, pixel, FILL * cell);
  return [...cells.values()];
}

/** `focus` is a digit with its voters, and `trail` the places that it came through. */
export function paintOwn(canvas, camera, { taught, focus, trail }) {
  const context = cleared(canvas, camera);
  const project = camera.projection();
  const style = getComputedStyle(canvas);
  const theme = { pen: style.color, paper: style.getPropertyValue("--st-background-color") };
  const tiles = taught.map((digit) => ({ digit, pixel: project(digit.place) }));
  context.setLineDash([3, 2]);
  for (const { digit, pixel } of tiles) paintTile(context, digit, pixel, SMALL_SIZE, theme);
  if (!focus) return tiles;

  context.setLineDash([2, 5]);
  paintLine(context, [...trail, focus.place].map(project), theme.pen);
  context.setLineDash([]);
  const [x, y] = project(focus.place);
  const [width, height] = camera.size;
  const isInView = x >= 0 && y >= 0 && x <= width && y <= height;
  const across = isInView ? clamp(x, OWN_SIZE, width - OWN_SIZE) : x;
  const pixel = [across, y + (y < LIFT + OWN_SIZE ? LIFT : -LIFT)];
  const voters = focus.voters.map((digit) => ({ digit, pixel: project(digit.place) }));
  for (const voter of voters) paintLine(context, [pixel, voter.pixel], theme.pen);
  for (const voter of voters) {
    if (camera.zoom < VOTER_ZOOM) paintDot(context, voter.digit.colour, voter.pixel, theme);
    else paintTile(context, voter.digit, voter.pixel, SMALL_SIZE, theme);
  }
  paintTile(context, focus, pixel, OWN_SIZE, theme);
  return [...tiles, ...voters];
}

function cleared(canvas, camera) {
  [canvas.width, canvas.height] = camera.size.map((length) => length * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineWidth = 1.5;
  return context;
}

function paintDigit(context, digit, [x, y], size) {
  digit.path ??= new Path2D(outline(digit.bytes ?? fromHex(digit.bits)));
  context.save();
  context.translate(x - size / 2, y - size / 2);
  context.scale(size / SIDE, size / SIDE);
  context.fillStyle = digit.colour;
  context.fill(digit.path);
  context.restore();
}

function paintTile(context, digit, [x, y], size, theme) {
  const side = size / FILL + 2;
  context.beginPath();
  context.roundRect(x - side / 2, y - side / 2, side, side, side / 6);
  paintShape(context, theme.paper, theme.pen);
  paintDigit(context, digit, [x, y], size * FILL);
}

function paintDot(context, colour, [x, y], theme) {
  context.beginPath();
  context.arc(x, y, DOT, 0, 2 * Math.PI);
  paintShape(context, colour, theme.pen);
}

function paintLine(context, pixels, colour) {
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
  context.strokeStyle = colour;
  context.stroke();
}

function paintShape(context, fillStyle, strokeStyle) {
  Object.assign(context, { fillStyle, strokeStyle });
  context.fill();
  context.stroke();
}
