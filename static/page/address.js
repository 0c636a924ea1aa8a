// Updates the URL and `history.state`, throttled to the rate that browsers allow.
import { ignoreErrors } from "./dom.js";

const WRITE_INTERVAL_MS = 400; // Safari throws past 100 changes in 30 seconds
const MIN_DELAY_MS = 50;
const RECENT_FRAGMENTS_KEY = "snapcheck:trail";
const MAX_RECENT_FRAGMENTS = 6;

/** @type {number | undefined} */
let timer;
let lastWriteTime = -Infinity;
/** @type {string[]} newest first */
let recentFragments = [];

/**
 * @param {string} fragment
 * @param {string} stateText for `history.state`; "" stores null
 * @param {boolean} isNewEntry whether to push a history entry
 * @param {boolean} isUrgent whether to bypass the throttle
 */
export function setAddress(fragment, stateText, isNewEntry, isUrgent) {
  clearTimeout(timer);
  const state = stateText || null;
  const replaceEntry = () => {
    if (location.hash === fragment && history.state === state) return;
    lastWriteTime = performance.now();
    recordFragment(state, fragment);
    history.replaceState(state, "", fragment);
  };
  if (isUrgent) ignoreErrors(replaceEntry);
  if (isNewEntry) ignoreErrors(() => history.pushState(state, "", fragment));
  const remainingMs = lastWriteTime + WRITE_INTERVAL_MS - performance.now();
  timer = setTimeout(replaceEntry, Math.max(MIN_DELAY_MS, remainingMs));
}

/**
 * Stores `state` and the recent fragments for `restoreState`.
 * @param {string | null} state
 * @param {string} fragment
 */
function recordFragment(state, fragment) {
  if (!state) return;
  recentFragments = [fragment, location.hash, ...recentFragments].slice(0, MAX_RECENT_FRAGMENTS);
  const record = JSON.stringify({ bookmark: state, trail: recentFragments });
  ignoreErrors(() => sessionStorage.setItem(RECENT_FRAGMENTS_KEY, record));
}

/**
 * A reload that races with `replaceState` loads the older URL with a null state, as a link does.
 * If that URL is a recent one, this restores the latest URL and state.
 */
function restoreState() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (history.state !== null || navigation?.type !== "reload") return;
  const { bookmark, trail } = JSON.parse(sessionStorage.getItem(RECENT_FRAGMENTS_KEY) ?? "{}");
  if (trail?.includes(location.hash)) history.replaceState(bookmark, "", trail[0]);
}

ignoreErrors(restoreState);
