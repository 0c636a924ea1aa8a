// An on-screen keyboard, as on an iPhone and in Chrome for Android. The page keeps its size. Only the
// visual viewport shrinks, and it pans only enough to show the focused field.
const viewport = Object.assign(new EventTarget(), { offsetTop: 0, scale: 1, keyboardHeight: 0 });
Object.defineProperty(viewport, "height", {
  get: () => (innerHeight - viewport.keyboardHeight) / viewport.scale,
});
Object.defineProperty(window, "visualViewport", { value: viewport });

window.showKeyboard = (keyboardHeight) => {
  viewport.keyboardHeight = keyboardHeight;
  const { bottom } = document.activeElement.getBoundingClientRect();
  viewport.offsetTop = Math.max(0, Math.min(keyboardHeight, bottom - viewport.height));
  viewport.dispatchEvent(new Event("resize"));
  viewport.dispatchEvent(new Event("scroll"));
};

window.setZoom = (scale) => {
  viewport.scale = scale;
  viewport.dispatchEvent(new Event("resize"));
};
