// Signed Nostr events (NIP-01), with the kind and tag that Trystero's own Nostr strategy uses.
// Earlier releases use that strategy, and must still find this one.
import { schnorr } from "@noble/secp256k1";
import { hashWith, strToNum, toHex } from "@trystero-p2p/core";

const FIRST_EPHEMERAL_KIND = 20_000;
const EPHEMERAL_KIND_COUNT = 10_000;
const { secretKey, publicKey } = schnorr.keygen();

export const PUBLIC_KEY = toHex(publicKey);

/** @param {string} topic */
const getKind = (topic) => FIRST_EPHEMERAL_KIND + strToNum(topic, EPHEMERAL_KIND_COUNT);

/**
 * It has no `since`, which would depend on both devices' clocks. `limit` is 1 because some relays
 * never answer a limit of 0.
 * @param {string} topic
 */
export const createFilter = (topic) => ({ kinds: [getKind(topic)], "#x": [topic], limit: 1 });

/**
 * @param {string} topic
 * @param {string} content
 * @param {number} clockOffset seconds to add to this device's clock
 */
export async function createEvent(topic, content, clockOffset) {
  const [kind, tags] = [getKind(topic), [["x", topic]]];
  const timestamp = Math.floor(Date.now() / 1000 + clockOffset);
  const serialized = JSON.stringify([0, PUBLIC_KEY, timestamp, kind, tags, content]);
  const id = await hashWith("SHA-256", serialized);
  const sig = toHex(await schnorr.signAsync(id, secretKey));
  return { id: toHex(id), pubkey: PUBLIC_KEY, created_at: timestamp, kind, tags, content, sig };
}
