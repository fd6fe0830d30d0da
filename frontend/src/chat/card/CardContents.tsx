import {
  AppWindow,
  ArrowRight,
  Info,
  KeyRound,
  type LucideIcon,
  MousePointerClick,
  Plug,
} from "lucide-react";
import type { Card } from "../../api/types";
import { Fold } from "../../components/Fold";
import { count, isLaunched } from "../../components/format";
import { Raw } from "../../components/Raw";
import { LongText, reveal } from "../../components/Text";
import { Values } from "./Values";

/** What a card would send, where to, and what else approving it allows. */
export function CardContents({ card }: { card: Card }) {
  const destinations = new Set(card.actions.flatMap((action) => action.destination ?? []));
  const hidden = card.actions.flatMap((action) => action.values ?? []).filter((value) => value.hidden);
  return (
    <>
      {card.fields.length > 0 && <Values values={card.fields} />}
      <div className="flex flex-col gap-1 empty:hidden">
        {card.actions.map(
          ({ digest, effect, control }) =>
            effect === "send" &&
            control?.name && (
              <Fact
                key={digest}
                icon={MousePointerClick}
                lead="Presses"
                text={`“${control.name}”${control.row ? ` near “${control.row}”` : ""}`}
              />
            ),
        )}
        {[...destinations].map((destination) => (
          <Fact key={destination} icon={ArrowRight} lead="Goes to" text={destination} />
        ))}
        {card.grants?.map((site) => (
          <Fact key={site} icon={KeyRound} lead="Lets this run read and type on" text={site} />
        ))}
        {card.client && <Fact icon={Plug} lead="Asked by the MCP client" text={card.client} />}
        {card.profile &&
          (isLaunched(card.profile) ? (
            <Fact icon={AppWindow} lead="In" text="Errand's browser" />
          ) : (
            <Fact icon={AppWindow} lead="In the browser profile" text={card.profile} />
          ))}
        {card.actions.length > 0 && (
          <Fold
            className="text-muted hover:text-ink"
            summary={
              <>
                <Info size={14} className="mt-[3px] shrink-0" />
                Details{hidden.length > 0 && ` and ${count(hidden.length, "hidden value")}`}
              </>
            }
          >
            <div className="mt-2 flex flex-col gap-2">
              {hidden.length > 0 && (
                <div>
                  <p className="mb-1 text-muted text-xs">The form also sends these, without showing them</p>
                  <Values values={hidden} />
                </div>
              )}
              {card.actions.map((action) => (
                <Raw key={action.digest} label="The exact action" value={action} />
              ))}
            </div>
          </Fold>
        )}
      </div>
    </>
  );
}

function Fact({ icon: Icon, lead, text }: { icon: LucideIcon; lead: string; text: string }) {
  return (
    <p className="flex gap-2 text-sm">
      <Icon size={14} className="mt-[3px] shrink-0 text-muted" />
      <span className="min-w-0">
        <span className="text-muted">{lead}</span> <LongText>{reveal(text)}</LongText>
      </span>
    </p>
  );
}
