// Relays reject events whose timestamp is far from their time, and a device's clock may be wrong.
const REQUEST_TIMEOUT_MS = 2000;
const TOLERANCE_S = 5; // the Date header is truncated to seconds, and arrives late

/** Returns the seconds to add to this device's clock to match the site's host, or 0 if unknown. */
export async function measureClockOffset() {
  try {
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const url = `${import.meta.url}?${Math.random()}`; // the query bypasses most CDN caches
    const { headers } = await fetch(url, { method: "HEAD", cache: "no-store", signal });
    // A CDN may repeat the Date of its cached copy or send a new one, so a cached reply is ignored.
    if (Number(headers.get("Age")) > TOLERANCE_S) return 0;
    const offset = (Date.parse(headers.get("Date") ?? "") - Date.now()) / 1000;
    return Math.abs(offset) > TOLERANCE_S ? offset : 0;
  } catch {
    return 0;
  }
}
