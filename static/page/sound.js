// Synthesizes each sound with Web Audio, from noise and oscillators.

/** @typedef {"creak" | "die" | "crack" | "slam" | "wind"} SoundName */
/**
 * One enveloped, filtered source. Its frequency, in Hz, glides from `from` to `to`.
 * @typedef {{
 *   wave: OscillatorType | "noise", from: number, to: number, gain: number, seconds: number,
 *   delay?: number, attack?: number, q?: number, resonance?: number
 * }} Voice
 */

const SILENCE = 0.0001; // an exponential ramp cannot reach 0

/** @type {(delay: number, gain: number, frequency: number) => Voice} */
const createClick = (delay, gain, frequency) => ({
  wave: "noise",
  from: frequency,
  to: frequency * 0.8,
  gain,
  seconds: 0.05,
  delay,
  q: 5,
});

/** @type {Record<SoundName, Voice[]>} */
const SOUNDS = {
  // Stick-slip friction: a slow sawtooth is a train of clicks, which ring a resonance.
  creak: [
    { wave: "sawtooth", from: 28, to: 62, gain: 1.4, seconds: 0.7, attack: 0.3, resonance: 620 },
    { wave: "sawtooth", from: 45, to: 33, gain: 0.9, seconds: 0.6, attack: 0.3, resonance: 1300 },
  ],
  // Bounces that come sooner and softer.
  die: [0, 0.15, 0.27, 0.36, 0.42, 0.46].map((delay, index) =>
    createClick(delay, 1.6 - index * 0.2, 2100 + 300 * (index % 3)),
  ),
  crack: [
    { wave: "noise", from: 4200, to: 1500, gain: 0.9, seconds: 0.22, q: 0.7 },
    { wave: "triangle", from: 330, to: 70, gain: 0.3, seconds: 0.3 },
    createClick(0.07, 0.9, 1500),
  ],
  slam: [
    { wave: "sine", from: 120, to: 38, gain: 0.55, seconds: 0.8 },
    { wave: "noise", from: 520, to: 110, gain: 1.3, seconds: 0.6, q: 0.8 },
  ],
  wind: [
    { wave: "noise", from: 350, to: 1200, gain: 0.7, seconds: 1.7, attack: 0.5, q: 4 },
    { wave: "noise", from: 900, to: 450, gain: 0.4, seconds: 1.7, attack: 0.8, q: 7 },
  ],
};

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noiseBuffers = new WeakMap();

/**
 * Schedules the sound `name` at `startSeconds` on the clock of `output`'s context.
 * @param {AudioNode} output
 * @param {SoundName} name
 * @param {number} startSeconds
 */
export function scheduleSound(output, name, startSeconds) {
  for (const voice of SOUNDS[name]) scheduleVoice(output, voice, startSeconds + (voice.delay ?? 0));
}

/**
 * @param {AudioNode} output
 * @param {Voice} voice
 * @param {number} start
 */
function scheduleVoice(output, { wave, from, to, gain, seconds, attack, q, resonance }, start) {
  const { context } = output;
  const end = start + seconds;
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(context, { buffer: getNoise(context), loop: true })
      : new OscillatorNode(context, { type: wave });
  const isFiltered = wave === "noise" || resonance;
  const filter = new BiquadFilterNode(context, {
    type: isFiltered ? "bandpass" : "allpass",
    frequency: resonance ?? from,
    Q: q ?? 6,
  });
  const { frequency } = source instanceof OscillatorNode ? source : filter;
  frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + (attack ?? 0.003))
    .exponentialRampToValueAtTime(gain * 0.02, end - 0.005)
    .exponentialRampToValueAtTime(SILENCE, end);
  source.connect(filter).connect(envelope).connect(output);
  source.start(start);
  source.stop(end);
}

/** @param {BaseAudioContext} context */
function getNoise(context) {
  let buffer = noiseBuffers.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    noiseBuffers.set(context, buffer);
  }
  return buffer;
}
