// The live link's peer protocol. It is loaded on demand, and treats each payload as opaque text.
//
// A viewer polls with its own nonce. The host replies, to each poll and at each change, with the
// signed text "NONCE SEQUENCE_NUMBER PAYLOAD". The nonce prevents replay of messages signed before
// the viewer joined, and the sequence number prevents replay of those older than the last received.
import { openRoom } from "./room.js";
import { createSigner, verifyMessage } from "./signing.js";

export { createRoom } from "./signing.js";

const HEARTBEAT_INTERVAL_MS = 2000;
const MIN_POLL_INTERVAL_MS = HEARTBEAT_INTERVAL_MS / 4;
const PEER_TIMEOUT_MS = 7000;
const SEND_DELAY_MS = 50; // lets the host paint its own frame before signing and sending

/** @typedef {import("./room.js").Settings} Settings */
/**
 * @typedef {{type: "HostStatus", relay_count: number, viewer_count: number,
 *     refusing_relay_count: number, unreachable_peer_count: number}
 *   | {type: "PayloadReceived", payload: string}
 *   | {type: "ConnectionChanged",
 *     state: "silence" | "no-relay" | "unreachable" | "connecting" | "failed"}
 * } LiveEvent as declared in py/snapcheck/app/live_connection.py
 */
/** @typedef {(event: LiveEvent) => void} EmitEvent */
/**
 * @typedef {object} Session
 * @property {(payload: string) => Promise<unknown>} sendPayload
 * @property {() => Promise<void>} leaveRoom
 */

/**
 * @param {Settings} settings
 * @param {string} roomName
 * @param {() => void} onStatusChange
 * @param {() => void} onHeartbeat
 */
async function openRoomWithHeartbeat(settings, roomName, onStatusChange, onHeartbeat) {
  const connection = await openRoom(settings, roomName, onStatusChange);
  const timer = setInterval(onHeartbeat, HEARTBEAT_INTERVAL_MS);
  function leaveRoom() {
    clearInterval(timer);
    return connection.leaveRoom();
  }
  return { ...connection, leaveRoom };
}

const ignoreError = () => {}; // PEER_TIMEOUT_MS detects a disconnected peer

/**
 * @param {Settings} settings
 * @param {string} roomName
 * @param {string} key from `createRoom`
 * @param {EmitEvent} emitEvent receives HostStatus
 * @returns {Promise<Session>}
 */
export async function hostRoom(settings, roomName, key, emitEvent) {
  const signText = await createSigner(key);
  /** @type {Map<string, {nonce: string, pollTime: number}>} by peer id */
  const viewers = new Map();
  let payload = "";
  let sequenceNumber = Date.now(); // so that it keeps increasing after a reload
  const { room, polls, replies, leaveRoom, countRelays, countUnreachablePeers } =
    await openRoomWithHeartbeat(settings, roomName, reportStatus, reportStatus);

  function reportStatus() {
    for (const [peerId, { pollTime }] of viewers) {
      if (performance.now() - pollTime > PEER_TIMEOUT_MS) viewers.delete(peerId);
    }
    emitEvent({
      type: "HostStatus",
      relay_count: countRelays("accepting"),
      viewer_count: viewers.size,
      refusing_relay_count: countRelays("refusing"),
      unreachable_peer_count: countUnreachablePeers(),
    });
  }

  /** @type {(target: string, nonce: string) => Promise<void>} */
  async function sendReply(target, nonce) {
    const message = await signText(`${nonce} ${sequenceNumber} ${payload}`);
    return replies.send(message, { target }).catch(ignoreError);
  }

  polls.onMessage = (nonce, { peerId }) => {
    const viewer = viewers.get(peerId);
    const isRateLimited = viewer && performance.now() - viewer.pollTime < MIN_POLL_INTERVAL_MS;
    if (typeof nonce !== "string" || !/^[\w-]{36}$/.test(nonce) || isRateLimited) return;
    viewers.set(peerId, { nonce, pollTime: performance.now() });
    sendReply(peerId, nonce);
    if (!viewer) reportStatus();
  };
  room.onPeerLeave = (peerId) => viewers.delete(peerId) && reportStatus();

  /** @param {string} newPayload */
  async function sendPayload(newPayload) {
    [payload, sequenceNumber] = [newPayload, Math.max(sequenceNumber + 1, Date.now())];
    await new Promise((resolve) => setTimeout(resolve, SEND_DELAY_MS));
    return Promise.all([...viewers].map(([peerId, { nonce }]) => sendReply(peerId, nonce)));
  }
  return { sendPayload, leaveRoom };
}

/**
 * @param {Settings} settings
 * @param {string} roomName
 * @param {EmitEvent} emitEvent receives PayloadReceived and ConnectionChanged
 * @returns {Promise<Session>}
 */
export async function watchRoom(settings, roomName, emitEvent) {
  const nonce = crypto.randomUUID();
  let [lastSequenceNumber, lastReplyTime, hostId] = [0, -Infinity, ""];
  const joinTime = performance.now();
  const { room, polls, replies, leaveRoom, countRelays, countUnreachablePeers } =
    await openRoomWithHeartbeat(settings, roomName, checkTimeout, () => {
      checkTimeout();
      polls.send(nonce, { target: hostId || null }).catch(ignoreError);
    });

  function checkTimeout() {
    if (performance.now() - lastReplyTime > PEER_TIMEOUT_MS) reportDisconnection();
  }

  function reportDisconnection() {
    hostId = "";
    const hasNoRelay = !countRelays("accepting") && performance.now() - joinTime > PEER_TIMEOUT_MS;
    const state = countUnreachablePeers() ? "unreachable" : hasNoRelay ? "no-relay" : "silence";
    emitEvent({ type: "ConnectionChanged", state });
  }

  room.onPeerJoin = (target) => polls.send(nonce, { target }).catch(ignoreError);
  room.onPeerLeave = (peerId) => peerId === hostId && reportDisconnection();
  replies.onMessage = async (message, { peerId }) => {
    const text = await verifyMessage(roomName, String(message));
    const [replyNonce, sequenceNumber, payload] = text.split(" ");
    if (replyNonce !== nonce || Number(sequenceNumber) < lastSequenceNumber) return;
    [lastSequenceNumber, lastReplyTime, hostId] = [
      Number(sequenceNumber),
      performance.now(),
      peerId,
    ];
    emitEvent({ type: "PayloadReceived", payload });
  };
  return { sendPayload: async () => {}, leaveRoom };
}
