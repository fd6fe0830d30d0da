// The other half of backend/internal/serve/phone/proof.go. A page on plain HTTP has no crypto.subtle.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

function mac(key: Uint8Array, purpose: string, ...parts: string[]): Uint8Array {
  const hash = hmac.create(sha256, key);
  for (const part of [`errand phone 1 ${purpose}`, ...parts].map(utf8ToBytes)) {
    hash.update(utf8ToBytes(`${part.length}:`)).update(part);
  }
  return hash.digest();
}

const fingerprint = (sdp: string) => /^a=fingerprint:([^\r\n]*)/m.exec(sdp)?.[1]?.toLowerCase() ?? "";

/** A one-time secret, whose `phone` is empty, or a paired phone's id and lasting key. */
export interface Credential {
  phone: string;
  key: string;
}

/** The phone's side of one handshake. */
export function handshake(credential: Credential, origin: string, challenge: string, sdp: string) {
  const { phone } = credential;
  const key = mac(utf8ToBytes(credential.key), "key");
  const nonce = bytesToHex(randomBytes(16));
  const mask = mac(sha256(key), "offer", phone, origin, challenge, nonce, sdp);
  const proof = bytesToHex(key.map((byte, at) => byte ^ (mask[at] ?? 0)));
  return {
    offer: { phone, challenge, nonce, sdp, proof },
    /** Returns nothing unless the answer is from the computer that knows the key. */
    accept(answer: { sdp: string; proof: string }) {
      if (answer.proof !== bytesToHex(mac(key, "answer", challenge, nonce, sdp, answer.sdp))) return;
      const prints = [fingerprint(sdp), fingerprint(answer.sdp)];
      const sessionKey = mac(key, "session", challenge, nonce, ...prints);
      const number = new DataView(mac(key, "code", ...prints).buffer).getUint32(0);
      return {
        code: String(number % 1_000_000).padStart(6, "0"),
        seal: (place: number, body: string) =>
          concatBytes(mac(sessionKey, "message", String(place), body), utf8ToBytes(body)),
      };
    },
  };
}
