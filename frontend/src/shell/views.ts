import { type ComponentType, lazy } from "react";
import type { View } from "./place";

/** The views besides Chat. Each is loaded when it is first shown, so that the first paint waits for none. */
export const laterViews: Partial<Record<View, ComponentType>> = {
  activity: lazy(async () => ({ default: (await import("../activity/ActivityView")).ActivityView })),
  settings: lazy(async () => ({ default: (await import("../settings/SettingsView")).SettingsView })),
};
