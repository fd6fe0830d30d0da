import type { components } from "./schema.gen";

export type Schemas = components["schemas"];

export type About = Schemas["About"];
export type Action = Schemas["Action"];
export type ActivityPage = Schemas["Activity"];
export type Subject = Schemas["Subject"];
export type Browser = Schemas["Browser"];
export type Card = Schemas["Card"];
export type CardAnswer = Schemas["CardAnswer"];
export type CardOffer = NonNullable<CardAnswer["offer"]>;
export type Check = Schemas["Check"];
export type Choices = Schemas["Choices"];
export type Demo = Schemas["Demo"];
export type Install = Schemas["Install"];
export type Metrics = Schemas["Metrics"];
export type ModelStatus = Schemas["ModelStatus"];
export type Offer = Schemas["Offer"];
export type OpenRequest = Schemas["OpenRequest"];
export type PhoneEntry = Schemas["PhoneEntry"];
export type PhoneMessage = Schemas["PhoneMessage"];
export type PhonePairing = Schemas["PhonePairing"];
export type PhoneRequest = Schemas["PhoneRequest"];
export type PhoneRoute = Schemas["PhoneRoute"];
export type PhoneRun = Schemas["PhoneRun"];
export type PhoneStatus = Schemas["PhoneStatus"];
export type PhoneWaiting = Schemas["PhoneWaiting"];
export type PlannerChoice = Schemas["PlannerChoice"];
export type Profile = Schemas["Profile"];
export type Rule = Schemas["WordedRule"];
export type Run = Schemas["Run"];
export type RunEvent = Schemas["Event"];
export type RunRequest = Schemas["RunRequest"];
export type Setup = Schemas["Setup"];
export type SourceAccess = Schemas["SourceAccess"];
export type Tab = Schemas["Tab"];
export type TrailEntry = Schemas["TrailEntry"];
export type TrailLine = Schemas["Line"];
export type TrailReport = Schemas["TrailReport"];
export type TrialUnderway = Schemas["TrialUnderway"];
export type TrialVerdict = Schemas["TrialVerdict"];
export type Value = Schemas["Value"];

/** The most characters in a goal or a reply: api.MaxGoal. */
export const maxGoal = 4000;

export function hasEnded(run: Run): boolean {
  return !["queued", "running", "waiting"].includes(run.status);
}
