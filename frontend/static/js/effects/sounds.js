/** The sounds of cards, made of filtered noise. No two playings are quite alike. */

/**
 * @typedef {object} Rustle Noise in a band, which swells and dies away. Times are in seconds.
 * @property {number} at
 * @property {number} length
 * @property {number} level
 * @property {number} pitch The band's middle, in hertz.
 * @property {number} [glide] The share of that pitch at which it ends.
 * @property {number} [swell] The share of its length for which it grows.
 * @property {number} [width] Of the band, as a share of its pitch. At 0 it is a pure note.
 */

/** @type {(at: number, level?: number, pitch?: number) => Rustle} A card's edge lets go. */
const snap = (at, level = 0.7, pitch = 3200) => ({ at, length: 0.035, level, pitch });

/** @type {(at: number, level?: number) => Rustle} A card lands on felt. */
const pat = (at, level = 1.6) => ({ at, length: 0.08, level, pitch: 420, glide: 0.6 });

/** @type {(length: number, level?: number) => Rustle} Paper slides over paper. */
const brush = (length, level = 0.2) => ({
  at: 0,
  length,
  level,
  pitch: 2600,
  glide: 0.5,
  swell: 0.3,
});

/** @type {(count: number, make: (index: number) => Rustle) => Rustle[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each is given the number of cards that move, and keeps time with their flight. */
export const SOUNDS = /** @satisfies {Record<string, (cards: number) => Rustle[]>} */ ({
  flick: () => [snap(0), brush(0.08, 0.1), pat(0.07, 1)],
  slide: () => [brush(0.17), snap(0.11, 0.3, 2200), pat(0.11)],
  run: (cards) => [
    brush(0.24),
    ...times(cards, (card) => snap(0.08 + (0.12 * card) / cards, 0.35, 2400)),
    pat(0.2),
  ],
  home: () => [brush(0.1, 0.14), snap(0.07, 0.6, 4400), snap(0.09, 0.3, 5200), pat(0.08, 1)],
  autoplay: (cards) =>
    times(cards, (card) => snap(0.2 + card * Math.min(0.075, 1.5 / cards), 0.4, 3400 + 30 * card)),
  deal: () => [
    brush(0.55, 0.08),
    ...times(26, (card) => snap(0.48 * (card / 26) ** 0.85, 0.25 + card / 100, 2200 + 50 * card)),
    pat(0.55),
  ],
  // Two knocks on the table.
  refuse: () => [0, 0.11].map((at) => ({ at, length: 0.1, level: 3, pitch: 240, width: 0.5 })),
  // The pack is sprung from hand to hand, under a rising chord.
  win: () => [
    ...times(34, (card) => snap(0.8 * (card / 34) ** 0.7, 0.22, 2000 + 80 * card)),
    ...[523, 659, 784, 1047].map((pitch, note) => ({
      at: 0.15 + 0.13 * note,
      length: 1.3,
      level: 0.09,
      pitch,
      width: 0,
    })),
  ],
});

/** @type {AudioBuffer | undefined} */
let noise;

/** @param {number} share */
const varied = (share) => 1 + share * (2 * Math.random() - 1);

/**
 * @param {BaseAudioContext} audio
 * @param {keyof typeof SOUNDS} name
 * @param {number} cards
 * @param {number} delay In seconds.
 */
export function play(audio, name, cards, delay) {
  const [start, pace] = [audio.currentTime + delay, varied(0.06)];
  /** @type {Rustle[]} */
  const rustles = SOUNDS[name](cards);
  for (const rustle of rustles) {
    const { length, level, swell = 0 } = rustle;
    const at = start + rustle.at * pace;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(level * varied(0.15), at + 0.002 + swell * length)
      .exponentialRampToValueAtTime(level / 200, at + length);
    voice(audio, rustle, at).connect(volume).connect(audio.destination);
  }
}

/** @type {(audio: BaseAudioContext, rustle: Rustle, at: number) => AudioNode} */
function voice(audio, { length, pitch, glide = 1, width = 1 }, at) {
  if (!width) {
    const note = new OscillatorNode(audio, { frequency: pitch });
    note.start(at);
    note.stop(at + length);
    return note;
  }
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.copyToChannel(
      new Float32Array(noise.length).map(() => 2 * Math.random() - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
  source.start(at, Math.random(), length);
  const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 1 / width });
  const middle = pitch * varied(0.1);
  band.frequency.setValueAtTime(middle, at).linearRampToValueAtTime(middle * glide, at + length);
  return source.connect(band);
}
