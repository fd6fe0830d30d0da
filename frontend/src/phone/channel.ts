import type { PhoneMessage, PhoneRequest } from "../api/types";
import { type Credential, handshake } from "./proof";

const signalMs = 8000;
const gatherMs = 2500;
const openMs = 12_000;
const replyMs = 15_000;

/** Why there is no channel. `code` is the listener's, or "away" if nothing answered. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const away = () =>
  new Refusal("away", "Check that Errand is running, and that this phone is on the computer's network.");

async function post<T>(path: string, body?: object): Promise<T> {
  const request = { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(signalMs) };
  const response = await fetch(path, request).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok && reply) return reply;
  throw reply?.code ? new Refusal(reply.code, String(reply.message)) : away();
}

const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** One authenticated data channel to the computer. */
export interface Channel {
  /** The short code of its handshake. */
  code: string;
  /** Fails with the computer's own sentence. With no reply in time, the channel is taken for dead. */
  ask(request: PhoneRequest, withinMs?: number): Promise<void>;
  closed: Promise<void>;
  close(): void;
}

/** Opens a channel, whose messages other than replies go to `hear`. */
export async function openChannel(
  credential: Credential,
  servers: RTCIceServer[],
  hear: (message: PhoneMessage) => void,
): Promise<Channel> {
  if (typeof RTCPeerConnection === "undefined") {
    throw new Refusal(
      "no-webrtc",
      "This browser has WebRTC switched off. Switch it on, or use another browser.",
    );
  }
  const { challenge, stun } = await post<{ challenge: string; stun: string }>("/challenge");
  const iceServers = servers.length > 0 || !stun ? servers : [{ urls: stun }];
  const peer = new RTCPeerConnection({ iceServers });
  try {
    const data = peer.createDataChannel("errand");
    let hasNetwork = false;
    peer.addEventListener("icecandidate", ({ candidate }) => {
      hasNetwork ||= Boolean(candidate?.candidate);
    });
    await peer.setLocalDescription(await peer.createOffer());
    // On one network the offer needs no candidates: the computer learns the address from the first packet.
    if (iceServers.length > 0) await Promise.race([gathered(peer), pause(gatherMs)]);
    const shake = handshake(credential, location.origin, challenge, peer.localDescription?.sdp ?? "");
    const answer = await post<{ sdp: string; proof: string }>("/connect", shake.offer);
    const session = shake.accept(answer);
    if (!session)
      throw new Refusal(
        "impostor",
        "Something other than your computer answered. Try again on a network that you trust.",
      );

    const channel = attach(peer, data, session.seal, hear);
    const opened = new Promise<boolean>((resolve) => data.addEventListener("open", () => resolve(true)));
    await peer.setRemoteDescription({ type: "answer", sdp: answer.sdp });
    if (await Promise.race([opened, channel.closed, pause(openMs)]))
      return { ...channel, code: session.code };
    throw new Refusal(
      "no-channel",
      hasNetwork
        ? "The computer answered, but no channel opened. Its firewall or this network may block UDP."
        : "This browser lets WebRTC use no network. Join one, or check its privacy settings and any VPN.",
    );
  } catch (error) {
    peer.close();
    throw error;
  }
}

function gathered(peer: RTCPeerConnection) {
  return new Promise<void>((resolve) => {
    peer.addEventListener("icecandidate", ({ candidate }) => candidate || resolve());
    if (peer.iceGatheringState === "complete") resolve();
  });
}

const lost = "The connection was lost. Once it is back, check whether that went through.";

function attach(
  peer: RTCPeerConnection,
  data: RTCDataChannel,
  seal: (place: number, body: string) => Uint8Array<ArrayBuffer>,
  hear: (message: PhoneMessage) => void,
): Omit<Channel, "code"> {
  const awaited: ((failure?: string) => void)[] = [];
  let close = () => {};
  const closed = new Promise<void>((resolve) => {
    close = () => {
      peer.close();
      for (const settle of awaited.splice(0)) settle(lost);
      resolve();
    };
  });
  data.addEventListener("close", close);
  // A new connection is quicker than waiting to see whether this one recovers.
  peer.addEventListener("iceconnectionstatechange", () => {
    if (["disconnected", "failed"].includes(peer.iceConnectionState)) close();
  });

  const decoder = new TextDecoder();
  let text = "";
  data.binaryType = "arraybuffer";
  data.addEventListener("message", (event) => {
    const piece = new Uint8Array(event.data);
    const more = piece[0] === 1;
    text += decoder.decode(piece.subarray(1), { stream: more });
    if (more) return;
    const message: PhoneMessage = JSON.parse(text);
    text = "";
    if (message.type === "reply") awaited.shift()?.(message.text);
    else hear(message);
  });

  let place = 0;
  const ask = (request: PhoneRequest, withinMs = replyMs) =>
    new Promise<void>((resolve, reject) => {
      if (data.readyState !== "open") throw new Error("This phone is not connected. Try again in a moment.");
      const sealed = seal(place, JSON.stringify(request));
      if (sealed.length > (peer.sctp?.maxMessageSize ?? 65_536))
        throw new Error("That is too long to send. Shorten it.");
      data.send(sealed);
      place++;
      const timer = setTimeout(close, withinMs);
      awaited.push((failure) => {
        clearTimeout(timer);
        if (failure) reject(new Error(failure));
        else resolve();
      });
    });
  return { ask, closed, close };
}
