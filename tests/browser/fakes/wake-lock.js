// The Screen Wake Lock API. With `needsTap` it is Safari 16.4's, which grants each lock only in a tap.
window.wakeLocks = {
  activeLocks: [],
  requestCount: 0,
  needsTap: false,
  isBatteryLow: false,
  releaseAll() {
    for (const lock of this.activeLocks.splice(0)) {
      lock.released = true;
      lock.dispatchEvent(new Event("release"));
    }
  },
};

Object.defineProperty(navigator, "wakeLock", {
  value: {
    async request(type) {
      const { wakeLocks, activation } = window;
      wakeLocks.requestCount += 1;
      const lacksTap = wakeLocks.needsTap && !activation.isActive;
      if (document.hidden || lacksTap || wakeLocks.isBatteryLow) {
        throw new DOMException("Permission was denied.", "NotAllowedError");
      }
      const lock = Object.assign(new EventTarget(), { type, released: false });
      wakeLocks.activeLocks.push(lock);
      return lock;
    },
  },
});

addEventListener("visibilitychange", () => document.hidden && window.wakeLocks.releaseAll(), true);
