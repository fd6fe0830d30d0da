import { Check } from "lucide-react";
import { useId, useRef, useState } from "react";
import { ToggleButton } from "react-aria-components";
import { useArming } from "../chat/card/useArming";
import { CardText, LongText } from "../components/Text";
import type { Answering } from "./PhoneCard";
import { Tap } from "./Tap";

/** One box for a plain question, and one for each detail of a form. */
export function Question({ card, given, online, onAnswer }: Answering) {
  const details = card.details ?? [{ question: card.title }];
  const [texts, setTexts] = useState(details.map(() => ""));
  const form = useRef<HTMLDivElement>(null);
  const ready = useArming(form) === "armed" && online && !given;
  const replies = texts.map((text) => text.trim());

  return (
    <div ref={form} className="flex flex-col gap-4">
      {details.map(({ question, options }, place) => (
        <Detail
          // biome-ignore lint/suspicious/noArrayIndexKey: questions may repeat, and a card never changes
          key={place}
          question={question === card.title ? undefined : question}
          options={[...new Set(options)]}
          text={texts[place] ?? ""}
          onChange={(text) => setTexts(texts.map((old, at) => (at === place ? text : old)))}
        />
      ))}
      <div className="grid grid-cols-[1fr_2fr] gap-2">
        <Tap
          isDisabled={!ready}
          isPending={given?.answer === "deny"}
          onPress={() => onAnswer({ answer: "deny" })}
        >
          Deny
        </Tap>
        <Tap
          tone="primary"
          isDisabled={!ready || !replies.some(Boolean)}
          isPending={given?.answer === "reply"}
          onPress={() =>
            onAnswer({ answer: "reply", ...(card.details ? { replies } : { text: replies[0] }) })
          }
        >
          Reply
        </Tap>
      </div>
    </div>
  );
}

const fewOptions = 8;

interface DetailProps {
  /** Left out where the card's title asks it already. */
  question?: string;
  options: string[];
  text: string;
  onChange: (text: string) => void;
}

function Detail({ question, options, text, onChange }: DetailProps) {
  const id = useId();
  const [all, setAll] = useState(false);
  // In a long list, such as one of countries, typing finds the option.
  const matching = options.filter((option) => option.toLowerCase().includes(text.trim().toLowerCase()));
  const listed = all || options.length <= fewOptions ? options : matching.slice(0, fewOptions);

  return (
    <fieldset aria-labelledby={question && id} className="flex min-w-0 flex-col gap-2">
      {question && (
        <p id={id} className="font-medium">
          <LongText as={CardText}>{question}</LongText>
        </p>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {listed.map((option) => (
          <ToggleButton
            key={option}
            isSelected={option === text}
            onChange={(picked) => onChange(picked ? option : "")}
            className="flex min-h-11 min-w-0 items-center gap-1.5 rounded-xl border border-edge bg-surface px-3.5 py-1.5 text-left font-medium shadow-low data-selected:border-accent data-selected:bg-accent-soft data-selected:text-accent"
          >
            {option === text && <Check size={16} className="-ml-0.5 shrink-0" />}
            <CardText>{option}</CardText>
          </ToggleButton>
        ))}
        {listed.length < options.length && (
          <button
            type="button"
            onClick={() => setAll(true)}
            className="min-h-11 px-2 font-medium text-accent"
          >
            Show all {options.length}
          </button>
        )}
      </div>
      <textarea
        dir="auto"
        rows={1}
        aria-label={question ?? "Your answer"}
        placeholder={options.length > 0 ? "Or write your own" : "Your answer"}
        className="input field-sizing-content max-h-40 resize-none rounded-xl px-3.5 py-2.5"
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
    </fieldset>
  );
}
