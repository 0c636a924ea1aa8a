// Python's interface to static/live. It imports that on first use, and runs the calls in order.
import { findElement } from "./dom.js";

/** @typedef {import("../live/main.js").Session} Session */

const meta = /** @type {HTMLMetaElement} */ (findElement("meta[name=snapcheck-live]"));
const settings = JSON.parse(meta.content);
const FINAL_DELIVERY_MS = 1000;
const REJOIN_DELAY_MS = 1000;

/** @type {Session | null} */
let session = null;
let taskQueue = Promise.resolve();
let lastEventDetail = "";
/** @type {(() => Promise<Session>) | null} joins the current room */
let joinRoom = null;
let latestPayload = "";
let rejoinTimer = 0;

/** @returns {Promise<typeof import("../live/main.js")>} */
const loadModule = () => import(new URL(meta.dataset.script ?? "", location.href).href);

/** @param {import("../live/main.js").LiveEvent} event sent to Python, unless it repeats the last */
function emitEvent(event) {
  const detail = JSON.stringify(event);
  if (detail === lastEventDetail) return;
  lastEventDetail = detail;
  document.dispatchEvent(new CustomEvent("snapcheck:live", { detail }));
}

/** @param {() => Promise<unknown>} task */
function enqueueTask(task) {
  taskQueue = taskQueue.then(task).then(
    () => {},
    () => emitEvent({ type: "ConnectionChanged", state: "failed" }),
  );
}

/** @param {NonNullable<typeof joinRoom>} joinNewRoom */
function startSession(joinNewRoom) {
  enqueueTask(async () => {
    [joinRoom, latestPayload] = [joinNewRoom, ""];
    addEventListener("beforeunload", scheduleRejoin);
    session = await joinNewRoom();
  });
}

function rejoinRoom() {
  clearTimeout(rejoinTimer);
  enqueueTask(async () => {
    if (!joinRoom) return;
    emitEvent({ type: "ConnectionChanged", state: "connecting" });
    await session?.leaveRoom();
    session = await joinRoom();
    session.sendPayload(latestPayload);
  });
}

// Trystero leaves its room on `beforeunload`. The page outlives that if the navigation is
// cancelled, or if Back restores it from the back-forward cache.
function scheduleRejoin() {
  clearTimeout(rejoinTimer);
  rejoinTimer = setTimeout(rejoinRoom, REJOIN_DELAY_MS);
}
addEventListener("pageshow", ({ persisted }) => persisted && rejoinRoom());

export const live = {
  isOffered: settings.relays.length > 0,
  createRoom: async () => (await loadModule()).createRoom(),
  /** @type {(roomName: string, key: string) => void} */
  hostRoom: (roomName, key) =>
    startSession(async () => (await loadModule()).hostRoom(settings, roomName, key, emitEvent)),
  /** @param {string} roomName */
  watchRoom: (roomName) =>
    startSession(async () => (await loadModule()).watchRoom(settings, roomName, emitEvent)),
  /** @param {string} payload */
  sendPayload: (payload) =>
    enqueueTask(async () => {
      latestPayload = payload;
      session?.sendPayload(payload);
    }),
  /** @param {string} finalPayload sent before leaving, unless it is empty */
  closeConnection: (finalPayload) =>
    enqueueTask(async () => {
      removeEventListener("beforeunload", scheduleRejoin);
      if (finalPayload) {
        session?.sendPayload(finalPayload);
        // Sending only buffers it, and closing a peer connection discards the buffer.
        await new Promise((resolve) => setTimeout(resolve, FINAL_DELIVERY_MS));
      }
      await session?.leaveRoom();
      [session, joinRoom, lastEventDetail] = [null, null, ""];
    }),
};
