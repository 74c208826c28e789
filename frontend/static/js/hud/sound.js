/** A few soft tones, made on the spot so that there is nothing to download. */

const TUNES = { move: [330], home: [660], refuse: [150], win: [523, 659, 784, 1047] };

/** @type {AudioContext | undefined} */
let audio;

// Safari suspends sound, also after a call or a sleep, and lets only a gesture resume it.
for (const gesture of ["touchend", "click", "keydown"])
  addEventListener(gesture, () => audio?.state !== "running" && audio?.resume());

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  audio ??= new AudioContext();
  for (const [index, frequency] of TUNES[name].entries()) {
    const at = audio.currentTime + index * 0.11;
    const length = name === "win" ? 0.4 : 0.08;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
