import { ArrowRight, Hourglass, Play, ShieldCheck } from "lucide-react";
import type { KeyboardEvent } from "react";
import { Button as AriaButton } from "react-aria-components";
import { Button } from "../components/Button";
import { Mark } from "../components/Mark";
import { isUnderWay } from "../components/model/SetupProgress";
import { Failure } from "../components/Notice";
import { Banner } from "../shell/Banner";
import { goTo } from "../shell/place";
import { BrowserStep } from "./BrowserStep";
import { CardStep } from "./CardStep";
import { ErrandStep } from "./ErrandStep";
import { ExtrasStep } from "./ExtrasStep";
import { IntroStep } from "./IntroStep";
import { ModelProgress } from "./ModelProgress";
import { ModelStep } from "./ModelStep";
import { type StepId, steps, useStep } from "./steps";
import { useFirstErrand } from "./useFirstErrand";
import { useStepAside } from "./useStepAside";

/** The first run. No step has to be completed for the next to open. */
export function WelcomeView() {
  const { step, show, finish, error } = useStep();
  const errand = useFirstErrand(finish);
  const live = useStepAside();
  const at = steps.findIndex(({ id }) => id === step);
  const [before, next] = [steps[at - 1], steps[at + 1]];
  const model = errand.model.data;
  // The download is then the thing to press.
  const wantsDownload = step === "model" && model?.ready === false && !isUnderWay(model.setup);
  // A step begins with the focus on its title, where Enter has nothing else to do.
  const goOnFromTitle = ({ key, repeat, target }: KeyboardEvent) => {
    if (key === "Enter" && !repeat && next && target instanceof HTMLHeadingElement) show(next.id);
  };
  const leave = () => finish().then(() => goTo("chat"));

  return (
    <div className="flex h-full">
      <div className="flex w-44 shrink-0 flex-col gap-3 border-r bg-rail p-3 lg:w-56">
        <p className="flex items-center gap-2 px-1 py-0.5 font-semibold text-lg tracking-tight">
          <Mark size={32} />
          Errand
        </p>
        <StepList at={at} onShow={show} />
        {step !== "model" && step !== "errand" && <ModelProgress onShow={() => show("model")} />}
      </div>
      <div className="flex min-w-0 flex-1 flex-col">
        {live && (
          <Banner
            icon={live.waits ? ShieldCheck : Hourglass}
            action={
              <Button size="small" onPress={() => goTo("chat", "run", live.runId)}>
                Show it
              </Button>
            }
          >
            {live.waits ? "A card waits for your answer." : "An errand is under way."}
          </Banner>
        )}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the key is the step's title's, and Continue does the same */}
        <div
          key={step}
          onKeyDown={goOnFromTitle}
          className="relative flex min-h-0 flex-1 flex-col overflow-y-auto"
        >
          {step === "intro" && <IntroStep />}
          {step === "model" && <ModelStep />}
          {step === "browser" && <BrowserStep />}
          {step === "cards" && <CardStep />}
          {step === "extras" && <ExtrasStep />}
          {step === "errand" && <ErrandStep errand={errand} />}
        </div>
        <div className="flex flex-col gap-2 border-t px-5 py-3">
          <Failure error={error ?? (next ? null : errand.error)} />
          <div className="flex items-center justify-end gap-2">
            <div className="flex-1">
              <Button tone="quiet" onPress={leave}>
                {next ? "Skip setup" : "Finish without it"}
              </Button>
            </div>
            {before && (
              <Button size="large" onPress={() => show(before.id)}>
                Back
              </Button>
            )}
            {next ? (
              <Button size="large" tone={wantsDownload ? "plain" : "primary"} onPress={() => show(next.id)}>
                {before ? "Continue" : "Get started"}
                <ArrowRight size={14} />
              </Button>
            ) : (
              <Button
                size="large"
                tone="primary"
                icon={Play}
                isDisabled={!errand.canStart}
                isPending={errand.starting}
                onPress={errand.start}
              >
                {errand.starting ? "Opening the browser…" : "Start the errand"}
              </Button>
            )}
          </div>
        </div>
      </div>
    </div>
  );
}

function StepList({ at, onShow }: { at: number; onShow: (step: StepId) => void }) {
  return (
    <nav aria-label="Steps" className="flex-1">
      <ol className="flex flex-col gap-0.5">
        {steps.map(({ id, name }, index) => (
          <li key={id}>
            <AriaButton
              aria-current={index === at ? "step" : undefined}
              onPress={() => onShow(id)}
              className={`flex h-9 w-full select-none items-center gap-2.5 rounded-lg px-2.5 font-medium text-sm -outline-offset-2 ${index === at ? "bg-surface shadow-low ring ring-line" : "text-muted hover:bg-line/60 hover:text-ink"}`}
            >
              <span
                aria-hidden
                className={`grid size-5 place-items-center rounded-full text-[11px] tabular-nums ${index === at ? "bg-accent text-on-accent" : index < at ? "bg-accent-soft text-accent" : "border border-edge"}`}
              >
                {index + 1}
              </span>
              {name}
            </AriaButton>
          </li>
        ))}
      </ol>
    </nav>
  );
}
