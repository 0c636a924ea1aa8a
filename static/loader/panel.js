// The loading panel: a progress bar, a status or error message, and Retry.
const STALL_TIMEOUT_MS = 20_000;
const DOWNLOAD_PERCENT = 80; // of the bar; the rest is Python's startup

const ERROR_MESSAGES = {
  tooOld:
    "This browser is too old for Snapcheck. Update it to Safari or iOS 16.4, Chrome 112, " +
    "Firefox 121, or later.",
  noWasm:
    "Snapcheck needs WebAssembly, which this browser has turned off or lacks. " +
    "In Lockdown Mode on an iPhone or iPad, exclude this site. Otherwise try another browser.",
  oldWasm: "This browser could not run Snapcheck’s WebAssembly. Retry, or update the browser.",
  download: "Part of Snapcheck failed to download. Check your connection, then retry.",
  stall: "Snapcheck is taking too long to start. Keep waiting, or retry.",
  start: "Snapcheck failed to start. Your saved encounters are untouched.",
};

/** @typedef {keyof typeof ERROR_MESSAGES} ErrorCode */

let percent = 0;
let statusText = "Downloading Snapcheck…";
/** @type {ErrorCode | null} */
let errorCode = null;
let stallTimer = 0;

function renderPanel() {
  const retry = document.getElementById("boot-retry");
  if (!retry) return; // not parsed yet
  retry.hidden = !errorCode || errorCode === "tooOld";
  retry.onclick = () => location.reload();
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("boot-progress"));
  bar.hidden = hasFailed();
  bar.value = percent;
  const message = /** @type {HTMLElement} */ (document.getElementById("boot-message"));
  const text = errorCode ? ERROR_MESSAGES[errorCode] : statusText;
  if (message.textContent !== text) message.textContent = text; // or screen readers repeat it
}

// A stall is recoverable. Any other error is final, and the first is the cause of later ones.
const hasFailed = () => errorCode !== null && errorCode !== "stall";

/** @param {ErrorCode | null} code */
export function showError(code) {
  if (!hasFailed()) errorCode = code;
  renderPanel();
}

/** @param {number} newPercent */
function advanceProgress(newPercent) {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(showError, STALL_TIMEOUT_MS, "stall");
  const wholePercent = Math.floor(newPercent);
  if (wholePercent <= percent && errorCode !== "stall") return;
  percent = Math.max(percent, wholePercent);
  showError(null); // clears a stall
}

/** @param {number} fraction */
export function reportDownloadProgress(fraction) {
  if (fraction >= 1) statusText = "Starting Python…";
  advanceProgress(Math.min(fraction, 1) * DOWNLOAD_PERCENT);
}

export function reportInterpreterLoaded() {
  statusText = "Setting the scene…";
  advanceProgress(92);
}

/** @param {Promise<void>} bodyParsed */
export function openPanel(bodyParsed) {
  advanceProgress(0);
  bodyParsed.then(renderPanel);
}

export function closePanel() {
  clearTimeout(stallTimer);
}
