// Keeps garbage from piling up while a backup streams through the database.
//
// V8 does not count the native memory behind finished IndexedDB requests, so it lets hundreds of
// megabytes wait for a collection. It does count an ArrayBuffer, and one that is never written to
// takes no physical memory.
const IS_CHROMIUM = "memory" in performance;
const COLLECTION_INTERVAL_BYTES = 4_000_000;
const BALLAST_BYTES = 256_000_000;
const BALLAST_LIFETIME_MS = 100; // so that a minor collection cannot free it first

let transferredBytes = 0;

/** @param {number} byteCount sent to or read from the database */
export function trackTransfer(byteCount) {
  transferredBytes += byteCount;
  if (!IS_CHROMIUM || transferredBytes < COLLECTION_INTERVAL_BYTES) return;
  transferredBytes = 0;
  try {
    const ballast = new ArrayBuffer(BALLAST_BYTES);
    setTimeout(() => ballast, BALLAST_LIFETIME_MS);
  } catch {} // a failed allocation has forced a collection too
}
