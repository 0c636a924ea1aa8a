// Runs the sequence of a reveal. The result is already decided and stored: this only delays the
// patches that show it. reveal.css has the matching times.
import { findElement, getElement } from "./dom.js";
import { scheduleSound } from "./sound.js";

/** @typedef {import("./sound.js").SoundName} SoundName */

const THROW_MS = 350;
const OUTCOME_MS = 1000;
const CLOSE_OUTCOME_MS = 1250; // the die first rocks on the face next to its result
const CAPTION_DELAY_MS = 550; // after the outcome
/** @type {Partial<Record<SoundName, number>>} from the outcome, to match the picture */
const SOUND_DELAYS_MS = { wind: 150, slam: 750 };
/** @type {Partial<Record<SoundName, number>>} */
const VIBRATIONS_MS = { creak: 20, die: 15, crack: 80, slam: 250 };

/** @type {{timers: number[], showAll: () => void} | null} */
let sequence = null;
/** @type {AudioContext | undefined} */
let audioContext;
/** @type {AudioNode | undefined} of the latest reveal's sounds */
let audioOutput;

export const isRevealing = () => sequence !== null;

/**
 * Plays the reveal that `#reveal` describes, if any. One with no dice has only its sounds.
 * @param {() => void} showPicture
 * @param {() => void} showAll
 */
export function startReveal(showPicture, showAll) {
  const { dataset, classList, childElementCount } = getElement("reveal");
  const hasSequence = childElementCount > 0 && !document.hidden;
  const outcomeMs = hasSequence
    ? classList.contains("is-close")
      ? CLOSE_OUTCOME_MS
      : OUTCOME_MS
    : 0;
  playSounds(listTimes(dataset.sounds, outcomeMs));
  vibrateDevice(listTimes(dataset.vibrations, outcomeMs));
  if (!hasSequence) return;
  const main = /** @type {HTMLElement} */ (findElement("main"));
  main.dataset.reveal = "strain";
  const showOutcome = () => {
    main.dataset.reveal = "outcome";
    showPicture();
  };
  const endMs = outcomeMs + CAPTION_DELAY_MS;
  sequence = {
    timers: [setTimeout(showOutcome, outcomeMs), setTimeout(endReveal, endMs)],
    showAll,
  };
}

/** Skips to the end of the sequence, if one is running. */
export function endReveal() {
  if (!sequence) return;
  const { timers, showAll } = sequence;
  const main = /** @type {HTMLElement} */ (findElement("main"));
  sequence = null;
  timers.forEach(clearTimeout);
  if (main.dataset.reveal === "strain") {
    // cut short, so its sounds would be late
    audioOutput?.disconnect();
    if (getElement("reveal").dataset.vibrations) navigator.vibrate?.(0);
  }
  delete main.dataset.reveal;
  showAll();
}

/**
 * Returns each of the space-separated `names` with its time, in order.
 * @param {string | undefined} names
 * @param {number} outcomeMs
 * @returns {[SoundName, number][]}
 */
function listTimes(names, outcomeMs) {
  const sounds = /** @type {SoundName[]} */ (names ? names.split(" ") : []);
  /** @type {[SoundName, number][]} */
  const times = sounds.map((name) => {
    const isAfterCrack = name !== "slam" || sounds.includes("crack");
    return [
      name,
      name === "die" ? THROW_MS : outcomeMs + (isAfterCrack ? (SOUND_DELAYS_MS[name] ?? 0) : 0),
    ];
  });
  if (sounds.includes("die"))
    times.push([getElement("reveal").dataset.strain === "wind" ? "wind" : "creak", 0]);
  return times.sort((a, b) => a[1] - b[1]);
}

/** @param {[SoundName, number][]} times */
function playSounds(times) {
  if (!times.length) return;
  audioContext ??= new AudioContext();
  audioContext.resume().catch(() => {}); // it stays silent until a tap allows it
  audioOutput = new DynamicsCompressorNode(audioContext); // so that overlapping sounds do not clip
  audioOutput.connect(audioContext.destination);
  for (const [name, ms] of times)
    scheduleSound(audioOutput, name, audioContext.currentTime + ms / 1000);
}

/** @param {[SoundName, number][]} times */
function vibrateDevice(times) {
  const pattern = [0]; // alternating durations of vibration and pause
  let elapsedMs = 0;
  for (const [name, ms] of times) {
    const [pause, duration] = [Math.max(0, ms - elapsedMs), VIBRATIONS_MS[name] ?? 0];
    pattern.push(pause, duration);
    elapsedMs += pause + duration;
  }
  if (times.length) navigator.vibrate?.(pattern); // iOS has no such API
}

// A tap ends the reveal, and reaches its control only if that is still there and does the same.
addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!sequence || target.matches(".tap-blocker")) return;
    const control = /** @type {HTMLElement | null} */ (target.closest("[data-action]"));
    const getMessage = () => `${control?.dataset.action} ${control?.dataset.arg}`;
    const message = getMessage();
    endReveal();
    const isUsable = control?.getClientRects().length && !control.hasAttribute("aria-disabled");
    if (!(isUsable && getMessage() === message)) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
  },
  true,
);
addEventListener("keydown", endReveal, true);
addEventListener("visibilitychange", endReveal);
