import { useQuery } from "@tanstack/react-query";
import { CalendarCheck, Clock, MailX, Package, Play, Scale, TrainFront } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { aboutQuery } from "../api/queries";
import type { Demo, OpenRequest } from "../api/types";
import { Button } from "../components/Button";
import { Figure } from "../components/Figure";

/** What stands between brackets is for the user to fill in. */
const ideas = [
  { Icon: Clock, name: "Find opening hours", goal: "When is [a shop or an office] open on Saturday?" },
  { Icon: Scale, name: "Compare prices", goal: "Find the three cheapest offers for [a product], as a table" },
  { Icon: Package, name: "Track a parcel", goal: "Where is parcel [its number] on [the carrier's site]?" },
  { Icon: TrainFront, name: "Look up a train", goal: "Find a train from [here] to [there] tomorrow morning" },
  {
    Icon: CalendarCheck,
    name: "Get an appointment",
    goal: "Book the first free appointment next week on [a site], for [your name]",
  },
  {
    Icon: MailX,
    name: "Leave a newsletter",
    goal: "Unsubscribe [your email address] from the newsletter of [a site]",
  },
];

interface Props {
  opening?: OpenRequest;
  onTry: (demo: Demo) => void;
  onIdea: (goal: string) => void;
}

/** A new conversation. */
export function Welcome({ opening, onTry, onIdea }: Props) {
  const demos = useQuery(aboutQuery).data?.demos ?? [];
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="column my-auto flex flex-col items-center py-6 text-center">
        <Figure mood="resting" size={52} />
        <h2 className="mt-4 font-semibold text-2xl tracking-tight">What needs doing?</h2>
        <p className="mt-1.5 max-w-md text-balance text-muted">
          Errand does it in your browser, with a model on this computer, and asks before anything is sent.
        </p>
        <ul aria-label="Ideas" className="mt-7 grid w-full grid-cols-3 gap-2">
          {ideas.map(({ Icon, name, goal }) => (
            <li key={name} className="flex">
              <AriaButton
                onPress={() => onIdea(goal)}
                className="panel flex flex-1 select-none items-center gap-2.5 p-2.5 text-left font-medium text-sm hover:border-edge hover:bg-sunken/50"
              >
                <span className="grid size-7 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent">
                  <Icon size={15} />
                </span>
                {name}
              </AriaButton>
            </li>
          ))}
        </ul>
        <section aria-label="Demos" className={`mt-6 ${demos.length > 0 ? "" : "invisible"}`}>
          <h3 className="mb-2 text-muted text-xs">Or try it on a demo site, where nothing is real</h3>
          <div className="flex min-h-8 flex-wrap justify-center gap-2">
            {demos.map((demo) => (
              <Button
                key={demo.id}
                icon={Play}
                isDisabled={!!opening && opening.demo !== demo.id}
                isPending={opening?.demo === demo.id}
                onPress={() => onTry(demo)}
              >
                {demo.name}
              </Button>
            ))}
          </div>
        </section>
      </div>
    </div>
  );
}
