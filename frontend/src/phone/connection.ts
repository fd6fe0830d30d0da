import type { PhoneMessage, PhoneRequest, PhoneRun, PhoneWaiting } from "../api/types";
import { type Channel, openChannel, Refusal } from "./channel";
import { deviceName, isOutdated, type Kept, keep, load } from "./device";

export interface Paired {
  stage: "paired";
  online: boolean;
  /** Why the last attempt to connect failed. */
  trouble?: string;
  secure: boolean;
  /** Set if the browser will not keep the key. */
  forgetful: boolean;
  cards: PhoneWaiting[];
  /** Absent until the computer has told them. */
  runs?: PhoneRun[];
}

export type State =
  | { stage: "unpaired" | "reaching" | "revoked" }
  | { stage: "compare"; code: string }
  | { stage: "refused"; why: string; wasPaired: boolean }
  | Paired;

const firstRetryMs = 250;
const lastRetryMs = 3000;
const pingMs = 2000;

/** Pairs this phone, and from then on keeps it connected. */
export class Connection {
  state: State = { stage: "reaching" };

  private readonly watchers = new Set<() => void>();
  private channel?: Channel;
  /** Counts the starts, so that what an earlier one still has under way changes nothing. */
  private turn = 0;
  private rouse = () => {};

  subscribe = (watcher: () => void) => {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  };

  /** Pairs with a one-time secret, or with none, connects as the phone that it already is. */
  start(secret = "") {
    const kept = load();
    if (secret) void this.pair(secret);
    else if (kept) void this.stay(kept);
    else this.begin({ stage: "unpaired" });
  }

  /** Back from sleep, a channel may be dead and not know it yet. */
  wake = () => {
    if (document.hidden) return;
    this.rouse();
    if (this.state.stage === "paired") this.channel?.ask({ type: "ping" }, pingMs).catch(() => {});
  };

  ask = async (request: PhoneRequest) => {
    if (!this.channel) throw new Error("This phone is not connected. Try again in a moment.");
    await this.channel.ask(request);
  };

  /** The old key lets the computer drop this phone's earlier entry. */
  confirm = () => this.ask({ type: "confirm", oldKey: load()?.key });

  private show(state: State) {
    this.state = state;
    for (const watcher of this.watchers) watcher();
  }

  /** Ends whatever went on before, and returns a test of whether this is still the latest. */
  private begin(state: State) {
    const turn = ++this.turn;
    // The last message is acknowledged first, so that the computer need not wait for it.
    const old = this.channel;
    setTimeout(() => old?.close(), 300);
    this.channel = undefined;
    this.rouse();
    this.show(state);
    return () => turn === this.turn;
  }

  private async pair(secret: string) {
    const current = this.begin({ stage: "reaching" });
    const refuse = (why: string) =>
      current() && this.begin({ stage: "refused", why, wasPaired: Boolean(load()) });
    if (await isOutdated()) {
      history.replaceState(null, "", `#${secret}`);
      return location.reload();
    }
    try {
      const channel = await openChannel({ phone: "", key: secret }, [], ({ type, text, phone, key }) => {
        if (type === "refused") refuse(text ?? "");
        if (type === "paired" && phone && key && current()) void this.stay({ phone, key });
      });
      if (!current()) return channel.close();
      this.channel = channel;
      await channel.ask({ type: "hello", name: deviceName() });
      if (current()) this.show({ stage: "compare", code: channel.code });
      await channel.closed;
      refuse("The connection to the computer was lost. Make a new code there.");
    } catch (error) {
      const gone = error instanceof Refusal && error.code === "away";
      refuse(
        `${gone ? "The computer did not answer, so the code may have expired. " : ""}${(error as Error).message}`,
      );
    }
  }

  private async stay(kept: Kept) {
    const current = this.begin({
      stage: "paired",
      online: false,
      secure: false,
      forgetful: !keep(kept),
      cards: [],
    });
    const change = (some: Partial<Paired>) => {
      if (current() && this.state.stage === "paired") this.show({ ...this.state, ...some });
    };
    const hear = (message: PhoneMessage) => {
      if (!current()) return;
      if (message.type === "cards") change({ cards: message.cards ?? [], online: true, trouble: undefined });
      if (message.type === "runs") change({ runs: message.runs ?? [] });
      if (message.type === "welcome") {
        kept.servers = message.servers ?? [];
        if (load()?.phone === kept.phone) keep(kept);
        change({ secure: Boolean(message.secure) });
      }
      if (message.type === "revoked") {
        // Another tab may have paired this phone anew, which is what ended this key.
        if (load()?.phone === kept.phone) keep();
        this.begin({ stage: "revoked" });
      }
    };

    for (let restMs = firstRetryMs; current(); restMs = Math.min(restMs * 2, lastRetryMs)) {
      try {
        if (await isOutdated()) return location.reload();
        const channel = await openChannel(kept, kept.servers ?? [], hear);
        if (!current()) return channel.close();
        this.channel = channel;
        await channel.ask({ type: "hello" });
        restMs = firstRetryMs;
        await channel.closed;
      } catch (error) {
        if (!current()) return;
        // The key is kept, since nothing vouches for this refusal.
        if (error instanceof Refusal && error.code === "unpaired")
          return void this.begin({ stage: "revoked" });
        change({ trouble: (error as Error).message });
      }
      if (!current()) return;
      this.channel?.close();
      this.channel = undefined;
      change({ online: false });
      await new Promise<void>((resolve) => {
        this.rouse = resolve;
        if (!document.hidden) setTimeout(resolve, restMs);
      });
    }
  }
}
