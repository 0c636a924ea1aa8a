// Registers the service worker, and reflects its cache status in attributes of <html>.
import { release } from "./release.js";

const root = document.documentElement;

/**
 * @param {string} name
 * @param {boolean} isReady
 */
function setReadyFlag(name, isReady) {
  if (isReady) root.dataset[name] = "ready";
  else delete root.dataset[name];
}

export function hasServiceWorker() {
  try {
    return navigator.serviceWorker.controller?.scriptURL === new URL("sw.js", location.href).href;
  } catch {
    return false; // service workers are unavailable
  }
}

export function enableOfflineUse() {
  // A cached release is served from the next load on, so Update only reloads.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-take-update]")) location.reload();
  });
  // Plain http has no service workers, and blocked storage rejects them. The app runs without one.
  registerWorker().catch(() => {});
}

async function registerWorker() {
  const container = navigator.serviceWorker;
  const requestStatus = () => hasServiceWorker() && container.controller?.postMessage("status");
  container.onmessage = ({ data }) => {
    setReadyFlag("offline", data.complete);
    setReadyFlag("update", data.complete && data.id !== release.id);
  };
  container.oncontrollerchange = requestStatus;

  const checkForUpdate = async () => {
    requestStatus();
    const registration = await container.getRegistration("./");
    // Another site's worker on this origin may have a scope that includes ours.
    if (registration?.scope !== new URL("./", location.href).href)
      await container.register("sw.js");
    else if (navigator.onLine) await registration.update();
  };
  const checkIfVisible = () => document.hidden || checkForUpdate().catch(() => {});
  addEventListener("online", checkIfVisible);
  document.addEventListener("visibilitychange", checkIfVisible);
  await checkForUpdate();
}
