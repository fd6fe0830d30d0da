import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDot,
  CirclePause,
  CircleQuestionMark,
  CircleStop,
  Clock,
  type LucideIcon,
} from "lucide-react";
import type { Run } from "../api/types";

export const statuses: Record<Run["status"], { name: string; Icon: LucideIcon; ink: string }> = {
  queued: { name: "Queued", Icon: Clock, ink: "text-muted" },
  running: { name: "Running", Icon: CircleDot, ink: "text-accent" },
  waiting: { name: "Waiting", Icon: CircleQuestionMark, ink: "text-caution" },
  done: { name: "Done", Icon: CircleCheck, ink: "text-accent" },
  failed: { name: "Failed", Icon: CircleAlert, ink: "text-danger" },
  denied: { name: "Denied", Icon: Ban, ink: "text-muted" },
  stopped: { name: "Stopped", Icon: CircleStop, ink: "text-muted" },
  interrupted: { name: "Interrupted", Icon: CirclePause, ink: "text-caution" },
};
