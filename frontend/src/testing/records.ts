import type { Card, ModelStatus, Offer, Run, RunEvent } from "../api/types";

const time = "2026-03-02T10:00:00Z";

export const aRun = (change: Partial<Run> = {}): Run => ({
  id: "r1",
  conversation: "r1",
  status: "done",
  goal: "Sign up",
  source: "chat",
  grants: [],
  createdAt: time,
  metrics: {
    steps: 0,
    modelCalls: 0,
    tokensIn: 0,
    tokensCached: 0,
    tokensOut: 0,
    approvals: 0,
    replayed: 0,
    modelMillis: 0,
    activeMillis: 0,
  },
  ...change,
});

export const aCard = (change: Partial<Card> = {}): Card => ({
  id: "c1",
  runId: "r1",
  kind: "approval",
  title: "Send the form on shop.example",
  site: "shop.example",
  fields: [],
  actions: [],
  createdAt: time,
  expiresAt: new Date(Date.now() + 600_000).toISOString(),
  ...change,
});

export const events = (...list: (Partial<RunEvent> & Pick<RunEvent, "type">)[]): RunEvent[] =>
  list.map((event, index) => ({ seq: index + 1, runId: "r1", time, ...event }));

export const anOffer = (change: Partial<Offer> = {}): Offer => ({
  id: "small",
  name: "Small",
  about: "For any computer.",
  bytes: 2.7e9,
  fits: true,
  recommended: true,
  haveBytes: 0,
  downloaded: false,
  inUse: false,
  ...change,
});

export const aModel = (change: Partial<ModelStatus> = {}): ModelStatus => ({
  ready: true,
  servers: [],
  offers: [anOffer()],
  memoryBytes: 2 ** 33,
  ...change,
});
