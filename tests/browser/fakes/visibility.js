// Page Visibility, which a headless browser never changes.
window.setHidden = (isHidden) => {
  Object.defineProperties(document, {
    hidden: { value: isHidden, configurable: true },
    visibilityState: { value: isHidden ? "hidden" : "visible", configurable: true },
  });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
};
