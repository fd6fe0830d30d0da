// The native-messaging link to the backend. An open port also keeps this script alive.
import { answer, type Methods } from "../failure";

const HOST = "app.errand.relay";
/** Raise it, here and in the backend's link package, when either side needs the other's change. */
const PROTOCOL = 1;

interface Request {
  id: number;
  method: string;
  params: unknown;
}

/** Browsers close the port on a message over 1 MiB, so a longer request comes in pieces. */
interface Piece {
  piece: string;
  last: boolean;
}

export const browserKind = "debugger" in chrome ? "chromium" : "firefox";

let current: chrome.runtime.Port | undefined;

/** Tells the backend of something that happened. With no link, nobody is listening. */
export function tell(event: string, params: unknown): void {
  current?.postMessage({ event, params });
}

export function connect(methods: Methods, onClose: () => void): void {
  const port = chrome.runtime.connectNative(HOST);
  current = port;
  let pieces = "";
  let open = true;

  port.onMessage.addListener(async (message: Request | Piece) => {
    if ("piece" in message) {
      pieces += message.piece;
      if (!message.last) return;
      message = JSON.parse(pieces) as Request;
      pieces = "";
    }
    const reply = await answer(methods, message.method, message.params);
    if (open) port.postMessage({ id: message.id, ...reply });
  });
  port.onDisconnect.addListener(() => {
    open = false;
    current = undefined;
    void chrome.runtime.lastError; // reading it keeps Chromium from logging it
    onClose();
    setTimeout(() => connect(methods, onClose), 1000);
  });
  port.postMessage({ hello: { protocol: PROTOCOL, browser: browserKind } });
}
