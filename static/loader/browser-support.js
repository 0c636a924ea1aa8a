/** Returns whether the browser lacks features that Pyodide or the styles need. */
export function isBrowserTooOld() {
  const chromium = navigator.userAgent.match(/Chrome\/(\d+)/);
  if (chromium && Number(chromium[1]) < 112) return true; // Pyodide's minimum
  try {
    // biome-ignore lint/complexity/useRegexLiterals: an old browser could not parse a literal
    new RegExp("(?<=a)"); // new in Safari 16.4
  } catch {
    return true;
  }
  return !CSS.supports("selector(:has(a))"); // new in Firefox 121
}
