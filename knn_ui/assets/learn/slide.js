// Saves the figure as a PNG for slides: dark on white, with its title and legend.
import { element } from "../page.js";

const [WIDTH, HEIGHT] = [1600, 1200]; // of the figure
const [MARGIN, LINE, MARK, SPACE] = [40, 64, 40, 44];
const FONT = "38px sans-serif";

export async function saveSlide(title, drawing, legend) {
  const canvas = element("canvas");
  const context = canvas.getContext("2d");
  context.font = FONT;
  const entries = laidOut([...legend.children], context);
  const top = (entries.at(-1)?.y ?? MARGIN) + LINE;
  Object.assign(canvas, { width: WIDTH + 2 * MARGIN, height: top + HEIGHT + MARGIN });
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: "black", font: `bold ${FONT}`, textBaseline: "top" });
  context.fillText(title, MARGIN, MARGIN);
  context.font = FONT;
  for (const { entry, x, y } of entries) {
    context.drawImage(await imageOf(entry, MARK, MARK), x, y);
    context.fillText(entry.textContent, x + MARK + SPACE / 4, y);
  }
  context.drawImage(await imageOf(drawing, WIDTH, HEIGHT), MARGIN, top);
  const download = `${title.replace(/\W+/g, " ").trim()}.png`;
  element("a", { href: canvas.toDataURL(), download }).click();
}

function laidOut(entries, context) {
  let [x, y] = [MARGIN, MARGIN + LINE];
  return entries.map((entry) => {
    const width = MARK + context.measureText(entry.textContent).width + SPACE;
    if (x + width > MARGIN + WIDTH) [x, y] = [MARGIN, y + LINE];
    x += width;
    return { entry, x: x - width, y };
  });
}

async function imageOf(holder, width, height) {
  const svg = holder.querySelector("svg").cloneNode(true);
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  const source = encodeURIComponent(new XMLSerializer().serializeToString(svg));
  const image = element("img", { src: `data:image/svg+xml,${source}` });
  await image.decode();
  return image;
}
