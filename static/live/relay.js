// A connection to one Nostr relay, which reconnects and tracks whether its events are accepted.
import { genId } from "@trystero-p2p/core";
import { createEvent, createFilter, PUBLIC_KEY } from "./nostr-event.js";

const PROBE_INTERVAL_MS = 20_000;
const PROBE_TIMEOUT_MS = 7000;
const FIRST_RETRY_MS = 2000;
const MAX_RETRY_MS = 30_000;
const RATE_LIMIT_PAUSE_MS = 60_000;
const PERMANENT_REFUSAL = /^(blocked|restricted|auth-required|pow):/;
// Tried in order while events are rejected as invalid. strfry accepts 60 s old to 900 s ahead.
const CLOCK_CORRECTIONS_S = [0, 120, 900, -900, 3600, -3600];

/** Relays store ephemeral events briefly, and repeat them to each new subscription. */
const receivedEventIds = new Set();

export class Relay {
  /** @type {"unreachable" | "accepting" | "refusing"} */
  status = "unreachable";
  #url;
  #clockOffset;
  #onStatusChange;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {topic: string, onMessage: (content: string) => void}>} by id */
  #subscriptions = new Map();
  /** @type {{topic: string, content: string} | null} */
  #announcement = null;
  /** @type {Set<string>} events sent with the current clock correction, and not yet acknowledged */
  #pendingEventIds = new Set();
  #correctionIndex = 0;
  #retryDelayMs = FIRST_RETRY_MS;
  /** The next probe, probe timeout or reconnection. */
  #timer = 0;

  /**
   * @param {string} url
   * @param {number} clockOffset seconds to add to this device's clock
   * @param {() => void} onStatusChange
   */
  constructor(url, clockOffset, onStatusChange) {
    this.#url = url;
    this.#clockOffset = clockOffset;
    this.#onStatusChange = onStatusChange;
    this.#openSocket();
  }

  /**
   * Returns the function that unsubscribes.
   * @param {string} topic
   * @param {(content: string) => void} onMessage
   */
  subscribe(topic, onMessage) {
    const id = genId(16);
    this.#subscriptions.set(id, { topic, onMessage });
    this.#sendMessage("REQ", id, createFilter(topic));
    return () => {
      this.#subscriptions.delete(id);
      this.#sendMessage("CLOSE", id);
    };
  }

  /** @type {(topic: string, content: string) => Promise<void>} */
  async publish(topic, content) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const index = this.#correctionIndex;
    const event = await createEvent(topic, content, this.#clockOffset + CLOCK_CORRECTIONS_S[index]);
    if (index === this.#correctionIndex) this.#pendingEventIds.add(event.id);
    this.#sendMessage("EVENT", event);
  }

  /**
   * Publishes `content`, a JSON object, now and after each reconnection.
   * @type {(topic: string, content: string) => Promise<void>}
   */
  announce(topic, content) {
    this.#announcement = { topic, content };
    return this.#repeatAnnouncement();
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #openSocket() {
    this.#correctionIndex = 0;
    this.#pendingEventIds.clear();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => {
      for (const [id, { topic }] of this.#subscriptions)
        this.#sendMessage("REQ", id, createFilter(topic));
      this.#repeatAnnouncement();
    };
    this.#socket.onmessage = ({ data }) => this.#handleMessage(parseMessage(data));
    this.#socket.onclose = () => this.#scheduleReconnect("unreachable");
    this.#setTimer(PROBE_INTERVAL_MS, () => this.#sendProbe());
  }

  /** @type {(status: Relay["status"], minDelayMs?: number) => void} */
  #scheduleReconnect(status, minDelayMs = 0) {
    this.close();
    this.#setTimer(Math.max(minDelayMs, this.#retryDelayMs), () => this.#openSocket());
    this.#retryDelayMs = Math.min(2 * this.#retryDelayMs, MAX_RETRY_MS);
    this.#setStatus(status);
  }

  /** A relay answers any subscription, even one that matches nothing. The id replaces the last. */
  #sendProbe() {
    this.#sendMessage("REQ", "probe", createFilter("probe"));
    this.#setTimer(PROBE_TIMEOUT_MS, () => this.#scheduleReconnect("unreachable"));
  }

  async #repeatAnnouncement() {
    if (!this.#announcement) return;
    const { topic, content } = this.#announcement;
    // Without the nonce, two announcements in one second would be one event.
    await this.publish(topic, JSON.stringify({ ...JSON.parse(content), nonce: genId(8) }));
  }

  /** @param {any[]} message */
  #handleMessage([type, id, payload, reason]) {
    this.#setTimer(PROBE_INTERVAL_MS, () => this.#sendProbe());
    if (type === "EVENT") {
      this.#handleEvent(id, payload);
    } else if (type === "CLOSED" && this.#subscriptions.has(id)) {
      this.#handleRefusal(String(payload));
    } else if (type === "OK" && this.#pendingEventIds.delete(id)) {
      if (payload === true || /^duplicate:/.test(reason)) this.#handleAcceptance();
      else this.#handleRejectedEvent(String(reason));
    }
  }

  /** @type {(subscriptionId: string, event: any) => void} */
  #handleEvent(subscriptionId, event) {
    if (typeof event?.content !== "string") return;
    if (event.pubkey === PUBLIC_KEY) {
      // Some relays forward ephemeral events without an OK.
      if (this.#pendingEventIds.delete(event.id)) this.#handleAcceptance();
    } else if (!receivedEventIds.has(`${this.#url} ${event.id}`)) {
      receivedEventIds.add(`${this.#url} ${event.id}`);
      this.#subscriptions.get(subscriptionId)?.onMessage(event.content);
    }
  }

  #handleAcceptance() {
    this.#retryDelayMs = FIRST_RETRY_MS;
    this.#setStatus("accepting");
  }

  /** @param {string} reason */
  #handleRejectedEvent(reason) {
    if (reason.startsWith("invalid:") && this.#correctionIndex + 1 < CLOCK_CORRECTIONS_S.length) {
      this.#correctionIndex += 1;
      this.#pendingEventIds.clear();
      this.#repeatAnnouncement();
    } else {
      this.#handleRefusal(reason);
    }
  }

  /** @param {string} reason */
  #handleRefusal(reason) {
    if (PERMANENT_REFUSAL.test(reason)) {
      this.close();
      this.#setStatus("refusing");
    } else {
      this.#scheduleReconnect(
        "refusing",
        reason.startsWith("rate-limited:") ? RATE_LIMIT_PAUSE_MS : 0,
      );
    }
  }

  /** @param {Relay["status"]} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#onStatusChange();
  }

  /** @type {(delayMs: number, callback: () => void) => void} */
  #setTimer(delayMs, callback) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(callback, delayMs);
  }

  /** @param {unknown[]} message */
  #sendMessage(...message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}

/**
 * Returns an empty array unless `data` is a JSON array.
 * @param {string} data
 */
function parseMessage(data) {
  try {
    const message = JSON.parse(data);
    return Array.isArray(message) ? message : [];
  } catch {
    return [];
  }
}
