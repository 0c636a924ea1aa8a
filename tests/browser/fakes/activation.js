// Transient activation, as in HTML: a tap grants it, for five seconds in WebKit. The real one is
// unusable in tests, since every Playwright call renews it.
window.activation = {
  startTime: Number.NEGATIVE_INFINITY,
  durationMs: 5000,
  get isActive() {
    return performance.now() - this.startTime < this.durationMs;
  },
  consume() {
    this.startTime = Number.NEGATIVE_INFINITY;
  },
};
addEventListener("pointerup", () => (window.activation.startTime = performance.now()), true);
