/** Pieces of SVG markup for the card faces. A paint is a class in faces.css. */

/** @type {(paint: string, outline: string) => string} */
export const path = (paint, outline) => `<path class="${paint}" d="${outline}"/>`;

/** @type {(paint: string, x: number, y: number, radius: number) => string} */
export const disc = (paint, x, y, radius) =>
  `<circle class="${paint}" cx="${x}" cy="${y}" r="${radius}"/>`;

/** @type {(suit: string, x: number, y: number, size: number, paint?: string) => string} */
export const pip = (suit, x, y, size, paint = "") =>
  `<use class="${paint}" href="#suit-${suit}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"/>`;

/** @type {(transform: string, ...parts: string[]) => string} */
export const group = (transform, ...parts) => `<g transform="${transform}">${parts.join("")}</g>`;

/** @type {(...parts: string[]) => string} The parts, and their reflection across x = 0. */
export const mirrored = (...parts) => parts.join("") + group("scale(-1 1)", ...parts);

/** @type {(count: number, ...parts: string[]) => string} Copies, evenly turned about 0, 0. */
export const around = (count, ...parts) =>
  Array.from({ length: count }, (_, n) => group(`rotate(${(360 * n) / count})`, ...parts)).join("");
