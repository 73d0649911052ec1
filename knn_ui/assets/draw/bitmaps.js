// A bitmap is 128 bytes: 32 rows of 32 bits, with the leftmost in the highest bit.
export const SIDE = 32;
export const BYTES = (SIDE * SIDE) / 8;

export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
}

export function toHex(bytes) {
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An SVG path, with a rectangle for each run of ink in a row. */
export function outline(bytes) {
  const isInk = (x, y) => x < SIDE && bytes[(y * SIDE + x) >> 3] & (0x80 >> (x & 7));
  let path = "";
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const start = x;
      while (isInk(x, y)) x++;
      if (x > start) path += `M${start} ${y}H${x}v1H${start}z`;
    }
  }
  return path;
}

export function picture(hex, colour) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `0 0 ${SIDE} ${SIDE}`);
  svg.innerHTML = `<path d="${outline(fromHex(hex))}"/>`;
  svg.style.fill = colour;
  return svg;
}
