// A Trystero room whose peers find each other through our own relay connections. Trystero's Nostr
// strategy filters and stamps events by the device's clock, and does not report refusals.
import { createTopicStrategy } from "@trystero-p2p/core";
import { measureClockOffset } from "./clock.js";
import { Relay } from "./relay.js";

const MAX_MESSAGE_BYTES = 2_100_000; // more than the longest link
// How long a failed connection is reported. Trystero tries again at least once a minute.
const FAILURE_LIFETIME_MS = 100_000;

/** @typedef {{relays: string[], iceServers?: RTCIceServer[]}} Settings */
/** @typedef {import("@trystero-p2p/core").JoinRoomConfig & {relays: Relay[]}} RoomConfig */

/** @type {import("@trystero-p2p/core").TopicStrategyAdapter<Relay, RoomConfig>} */
const adapter = {
  init: ({ relays }) => relays,
  subscribeTopic: (relay, topic, onMessage) =>
    relay.subscribe(topic, (content) => onMessage(topic, content)),
  publishTopic(relay, topic, message, { kind }) {
    const content = typeof message === "string" ? message : JSON.stringify(message);
    return kind === "announce" ? relay.announce(topic, content) : relay.publish(topic, content);
  },
};
const joinRoom = createTopicStrategy(adapter);

/**
 * Joins the room `name`. The previous room's `leaveRoom` must have finished.
 * @param {Settings} settings
 * @param {string} name
 * @param {() => void} onStatusChange called when a relay's status changes or a connection fails
 */
export async function openRoom({ relays: urls, iceServers }, name, onStatusChange) {
  const clockOffset = await measureClockOffset();
  const relays = urls.map((url) => new Relay(url, clockOffset, onStatusChange));
  /** @type {Map<string, number>} the time of the last failed connection, by peer id */
  const failureTimes = new Map();
  const config = {
    appId: "snapcheck",
    password: name,
    maxReceiveBytes: MAX_MESSAGE_BYTES,
    relays,
    rtcConfig: iceServers && { iceServers },
  };
  const room = joinRoom(config, name, {
    onJoinError({ peerId }) {
      failureTimes.set(peerId, performance.now());
      onStatusChange();
    },
  });
  return {
    room,
    // The action names are part of the wire format.
    polls: room.makeAction("ask"),
    replies: room.makeAction("answer"),
    /** @param {Relay["status"]} status */
    countRelays: (status) => relays.filter((relay) => relay.status === status).length,
    /** Counts the peers that were found through a relay, and then could not be connected to. */
    countUnreachablePeers() {
      for (const [peerId, time] of failureTimes) {
        const isExpired = performance.now() - time > FAILURE_LIFETIME_MS;
        if (isExpired || peerId in room.getPeers()) failureTimes.delete(peerId);
      }
      return failureTimes.size;
    },
    async leaveRoom() {
      await room.leave();
      for (const relay of relays) relay.close();
    },
  };
}
