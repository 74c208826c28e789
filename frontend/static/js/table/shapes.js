/**
 * Shapes for the card faces. Moves and turns are worked into each outline: a thousand SVG
 * transforms and <use> elements would triple Chromium's layering work in every frame of a drag.
 */

/**
 * @typedef {object} Shape
 * @property {string} paint Its classes in faces.css.
 * @property {string} outline Path data.
 * @property {DOMMatrix} [placing]
 *
 * @typedef {Shape | Drawing[]} Drawing
 */

/** @type {(drawing: Drawing) => Shape[]} */
export const shapesOf = (drawing) =>
  Array.isArray(drawing) ? drawing.flatMap(shapesOf) : [drawing];

/** @type {(paint: string, outline: string) => Drawing} */
export const path = (paint, outline) => ({ paint, outline });

/** @type {(paint: string, x: number, y: number, radius: number) => Drawing} */
export const disc = (paint, x, y, r) =>
  path(paint, `M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0 ${r} ${r} 0 0 1 ${-2 * r} 0z`);

/** @type {(x: number, y: number, size?: number) => DOMMatrix} */
export const at = (x, y, size = 1) => new DOMMatrix([size, 0, 0, size, x, y]);

/** @type {(matrix: DOMMatrix, ...parts: Drawing[]) => Drawing} The matrix must not stretch. */
export const placed = (matrix, ...parts) =>
  shapesOf(parts).map((shape) => ({ ...shape, placing: matrix.multiply(shape.placing) }));

/** @type {(...parts: Drawing[]) => Drawing} Reflected across x = 0. */
export const flipped = (...parts) => placed(at(0, 0).flipX(), parts);

/** @type {(...parts: Drawing[]) => Drawing} */
export const mirrored = (...parts) => [parts, flipped(parts)];

/** @type {(count: number, ...parts: Drawing[]) => Drawing} Copies, evenly turned about 0, 0. */
export const around = (count, ...parts) =>
  Array.from({ length: count }, (_, n) => placed(at(0, 0).rotate((360 * n) / count), parts));

/** @type {(suit: string, x: number, y: number, size: number, paint?: string) => Drawing} */
export function pip(suit, x, y, size, paint = "") {
  const outline = document.querySelector(`#suit-${suit} path`)?.getAttribute("d") ?? "";
  return placed(at(x - size / 2, y - size / 2, size / 100), path(paint, outline));
}

/** @type {Record<string, number>} How many numbers each path command takes. */
const TAKES = { M: 2, L: 2, H: 1, V: 1, Q: 4, S: 4, T: 2, C: 6, A: 7 };

/** @param {Shape} shape */
function placedOutline({ outline, placing }) {
  if (!placing) return outline;
  const { a, b, c, d, e, f } = placing;
  let [penX, penY, startX, startY] = [0, 0, 0, 0];
  let written = "";
  for (const [, letter, text] of outline.matchAll(/([a-z])([^a-z]*)/gi)) {
    let command = letter.toUpperCase();
    const relative = letter !== command;
    const numbers = text.match(/-?\d*\.?\d+/g)?.map(Number) ?? [];
    if (command === "Z") [written, penX, penY] = [`${written}Z`, startX, startY];
    while (numbers.length) {
      const [fromX, fromY] = relative ? [penX, penY] : [0, 0];
      const points = numbers.splice(0, TAKES[command]);
      if (command === "H") points.push(penY - fromY);
      if (command === "V") points.unshift(penX - fromX);
      written += "HV".includes(command) ? "L" : command;
      if (command === "A") {
        const [across, down, , large, sweep] = points.splice(0, 5);
        const [scale, reflected] = [Math.hypot(a, b), a * d < b * c];
        written += `${across * scale} ${down * scale} 0 ${large} ${reflected ? 1 - sweep : sweep} `;
      }
      for (let n = 0; n < points.length; n += 2) {
        [penX, penY] = [fromX + points[n], fromY + points[n + 1]];
        written += `${(a * penX + c * penY + e).toFixed(3)} ${(b * penX + d * penY + f).toFixed(3)} `;
      }
      // Further points after a move are lines.
      if (command === "M") [command, startX, startY] = ["L", penX, penY];
    }
  }
  return written;
}

/** @type {(className: string, viewBox: string, ...parts: Drawing[]) => string} SVG markup. */
export function picture(className, viewBox, ...parts) {
  const paths = shapesOf(parts).map(
    (shape) => `<path class="${shape.paint}" d="${placedOutline(shape)}"/>`,
  );
  return `<svg class="${className}" viewBox="${viewBox}" aria-hidden="true">${paths.join("")}</svg>`;
}
