import { expect, test } from "vitest";
import { handshake } from "./proof";

// That the computer accepts these proofs is tested against the real one, in e2e/phone.spec.ts.
const shake = () =>
  handshake({ phone: "p", key: "KEY" }, "http://a", "challenge", "a=fingerprint:sha-256 AA\r\n");

test("no two offers are alike, and none holds the key", () => {
  const [first, second] = [shake().offer, shake().offer];
  expect(first.nonce).not.toBe(second.nonce);
  expect(first.proof).not.toBe(second.proof);
  expect(JSON.stringify(first)).not.toContain("KEY");
});

test("the phone's own proof does not pass for the computer's", () => {
  const { offer, accept } = shake();
  expect(accept({ sdp: offer.sdp, proof: offer.proof })).toBeUndefined();
});
