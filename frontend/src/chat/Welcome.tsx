import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { Button } from "react-aria-components";
import { aboutQuery } from "../api/queries";
import type { Demo, OpenRequest } from "../api/types";
import { Mark } from "../components/Mark";
import { Spinner } from "../components/Spinner";

/** Chat before the first run. */
export function Welcome({ opening, onTry }: { opening?: OpenRequest; onTry: (demo: Demo) => void }) {
  const demos = useQuery(aboutQuery).data?.demos ?? [];
  return (
    <div className="my-auto flex flex-col items-center text-center">
      <Mark size={64} />
      <h2 className="mt-3 font-semibold text-2xl tracking-tight">What needs doing?</h2>
      <p className="mt-1.5 text-balance text-muted">
        Errand does it in your browser, with a model on this computer, and asks before anything is sent.
      </p>
      {demos.length > 0 && (
        <section aria-label="Demos" className="mt-8 w-full text-left">
          <h3 className="mb-2 font-medium text-muted text-xs">Try it on a demo site</h3>
          <div className="grid auto-cols-fr grid-flow-col gap-2.5">
            {demos.map((demo) => (
              <Button
                key={demo.id}
                isDisabled={!!opening && opening.demo !== demo.id}
                isPending={opening?.demo === demo.id}
                onPress={() => onTry(demo)}
                className="panel group flex flex-col gap-1 p-3.5 text-left hover:border-edge disabled:opacity-45"
              >
                <span className="flex w-full items-center justify-between gap-2 font-medium">
                  {demo.name}
                  <span className="text-muted group-hover:text-accent">
                    {opening?.demo === demo.id ? <Spinner /> : <ArrowRight size={14} />}
                  </span>
                </span>{" "}
                <span className="wrap-anywhere line-clamp-3 text-muted text-sm">{demo.goal}</span>
              </Button>
            ))}
          </div>
        </section>
      )}
    </div>
  );
}
