// Authenticates the host's messages. A room's name is the digest of the host's public key.
const KEY_ALGORITHM = { name: "ECDSA", namedCurve: "P-256" };
const SIGNATURE_ALGORITHM = { name: "ECDSA", hash: "SHA-256" };
const ROOM_NAME_LENGTH = 32;

/** @param {string} text */
const encodeUtf8 = (text) => new TextEncoder().encode(text);
/** @param {ArrayBuffer} buffer */
const toHex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
/** @param {string} text */
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @typedef {{x: string, y: string}} PublicKey */

/** @param {PublicKey} key */
async function deriveRoomName({ x, y }) {
  return toHex(await crypto.subtle.digest("SHA-256", encodeUtf8(`${x} ${y}`))).slice(
    0,
    ROOM_NAME_LENGTH,
  );
}

/** Returns a new room's name and its private key, as JSON text. */
export async function createRoom() {
  const { privateKey } = await crypto.subtle.generateKey(KEY_ALGORITHM, true, ["sign"]);
  const key = await crypto.subtle.exportKey("jwk", privateKey);
  return [await deriveRoomName(/** @type {PublicKey} */ (key)), JSON.stringify(key)];
}

/**
 * Returns a function that prefixes a text with the public key and a signature.
 * @param {string} keyJson from `createRoom`
 */
export async function createSigner(keyJson) {
  const jwk = JSON.parse(keyJson);
  const key = await crypto.subtle.importKey("jwk", jwk, KEY_ALGORITHM, false, ["sign"]);
  /** @param {string} text */
  return async (text) => {
    const signature = toHex(await crypto.subtle.sign(SIGNATURE_ALGORITHM, key, encodeUtf8(text)));
    return [jwk.x, jwk.y, signature, text].join(" ");
  };
}

/**
 * Returns the text of `message` if the host of `roomName` signed it, and otherwise "".
 * @param {string} roomName
 * @param {string} message
 */
export async function verifyMessage(roomName, message) {
  const [x, y, signature = "", ...words] = message.split(" ");
  if ((await deriveRoomName({ x, y })) !== roomName) return "";
  const jwk = { kty: "EC", crv: KEY_ALGORITHM.namedCurve, x, y };
  const key = await crypto.subtle.importKey("jwk", jwk, KEY_ALGORITHM, false, ["verify"]);
  const text = words.join(" ");
  return (await crypto.subtle.verify(
    SIGNATURE_ALGORITHM,
    key,
    fromHex(signature),
    encodeUtf8(text),
  ))
    ? text
    : "";
}
