// A discard, as in Page Lifecycle: the hidden page is frozen, and then unloaded with no event.
// The tab keeps its history and session storage. Only Chromium sets `wasDiscarded` on the next page.
window.freezePage = () => {
  window.setHidden(true);
  document.dispatchEvent(new Event("freeze"));
  window.isFrozen = true;
};

for (const eventType of ["visibilitychange", "pagehide"]) {
  addEventListener(eventType, (event) => window.isFrozen && event.stopImmediatePropagation(), true);
}

const [{ type }] = performance.getEntriesByType("navigation");
if (/Chrome/.test(navigator.userAgent)) {
  Object.defineProperty(document, "wasDiscarded", { value: type === "back_forward" });
} else {
  delete Document.prototype.wasDiscarded;
}
