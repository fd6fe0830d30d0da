import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import { ToggleButton, Toolbar } from "react-aria-components";
import type { Card } from "../../api/types";
import { Button } from "../../components/Button";
import { canSend, MessageBox } from "../../components/MessageBox";
import { CardText, LongText } from "../../components/Text";
import type { Answering } from "./Decision";

type Replies = ReturnType<typeof useReplies>;

/** What is written in a question's boxes. The cache keeps it while another conversation is open. */
export function useReplies({ card, given, onAnswer }: Answering) {
  const client = useQueryClient();
  const queryKey = ["replies", card.id];
  const kept = useQuery<string[]>({ queryKey, queryFn: skipToken, gcTime: 3_600_000 }).data;
  const [texts, setTexts] = useState(kept ?? card.details?.map(() => "") ?? [""]);
  const replies = texts.map((text) => text.trim());
  const ready = replies.some(Boolean) && replies.every((reply) => !reply || canSend(reply));
  return {
    texts,
    ready,
    write(place: number, text: string) {
      const next = texts.map((old, at) => (at === place ? text : old));
      setTexts(next);
      client.setQueryData(queryKey, next);
    },
    send() {
      if (ready && !given)
        onAnswer({ answer: "reply", ...(card.details ? { replies } : { text: replies[0] }) });
    },
  };
}

/** One box for a plain question, and one for each detail of a form. */
export function ReplyFields({ card, replies }: { card: Card; replies: Replies }) {
  const form = useRef<HTMLDivElement>(null);
  const boxAt = (place: number) => form.current?.querySelectorAll("textarea")[place];

  // An answer must not be typed into the goal box, so the reply takes the focus
  // from it. It leaves alone a user who is busy with anything else.
  useEffect(() => {
    const focused = document.activeElement;
    const idle = focused === document.body || (focused instanceof HTMLTextAreaElement && !focused.value);
    if (idle) form.current?.querySelector("textarea")?.focus({ preventScroll: true });
  }, []);

  return (
    <div ref={form} className="flex flex-col gap-4">
      {(card.details ?? [{ question: card.title }]).map(({ question, options }, place) => (
        <Detail
          // biome-ignore lint/suspicious/noArrayIndexKey: questions may repeat, and a card never changes
          key={place}
          question={question === card.title ? undefined : question}
          options={[...new Set(options)]}
          text={replies.texts[place] ?? ""}
          onChange={(text) => replies.write(place, text)}
          onDone={() => (boxAt(place + 1) ? boxAt(place + 1)?.focus() : replies.send())}
        />
      ))}
    </div>
  );
}

const fewOptions = 10;

interface DetailProps {
  /** Left out where the card's title asks it already. */
  question?: string;
  options: string[];
  text: string;
  onChange: (text: string) => void;
  onDone: () => void;
}

function Detail({ question, options, text, onChange, onDone }: DetailProps) {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [all, setAll] = useState(false);
  const [typed, setTyped] = useState("");
  // In a long list, such as one of countries, typing finds the option.
  const matching = options.filter((option) => option.toLowerCase().includes(typed.trim().toLowerCase()));
  const listed = all || options.length <= fewOptions ? options : matching.slice(0, fewOptions);

  return (
    <fieldset data-line aria-labelledby={question && id} className="flex min-w-0 flex-col gap-1.5">
      {question && (
        <p id={id} className="font-medium">
          <LongText as={CardText}>{question}</LongText>
        </p>
      )}
      {options.length > 0 && (
        <Toolbar aria-label="The page's options" className="flex flex-wrap gap-1.5">
          {listed.map((option) => (
            <ToggleButton
              key={option}
              isSelected={option === text}
              onChange={(picked) => onChange(picked ? option : "")}
              className="flex min-h-8 min-w-0 items-center gap-1.5 rounded-lg border border-edge bg-surface px-3 py-1 text-left font-medium text-sm shadow-low hover:bg-sunken data-selected:border-accent data-selected:bg-accent-soft data-selected:text-accent"
            >
              {option === text && <Check size={14} className="-ml-0.5 shrink-0" />}
              <CardText>{option}</CardText>
            </ToggleButton>
          ))}
          {listed.length < options.length && (
            <Button tone="quiet" onPress={() => setAll(true)}>
              Show all {options.length}
            </Button>
          )}
        </Toolbar>
      )}
      <MessageBox
        ref={box}
        label={question ?? "Your answer"}
        placeholder={options.length > 0 ? "Or write your own" : "Your answer"}
        className="input py-1.5"
        value={text !== typed && options.includes(text) ? "" : text}
        onChange={(next) => {
          setTyped(next);
          onChange(next);
        }}
        onSend={onDone}
      />
    </fieldset>
  );
}

export function ReplyButtons({ given, onAnswer, replies }: Answering & { replies: Replies }) {
  const { texts } = replies;
  return (
    <div className="flex items-center gap-3">
      <Button
        size="large"
        isDisabled={given?.answer === "reply"}
        isPending={given?.answer === "deny"}
        onPress={() => onAnswer({ answer: "deny" })}
      >
        Deny
      </Button>
      <p className="flex-1 text-right text-muted text-xs tabular-nums">
        {texts.length > 1 && `${texts.filter((text) => text.trim()).length} of ${texts.length} answered`}
      </p>
      <Button
        size="large"
        tone="primary"
        isDisabled={!replies.ready || given?.answer === "deny"}
        isPending={given?.answer === "reply"}
        onPress={replies.send}
      >
        Reply
      </Button>
    </div>
  );
}
