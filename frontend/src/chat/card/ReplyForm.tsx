import { useEffect, useRef, useState } from "react";
import { Button } from "../../components/Button";
import { canSend, MessageBox } from "../../components/MessageBox";
import type { Answering } from "./Decision";

export function ReplyForm({ given, onAnswer, aside }: Answering) {
  const [text, setText] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);

  // An answer typed into the goal box would start a new run, so the reply takes
  // the focus from it. It leaves alone a user who is busy with anything else.
  useEffect(() => {
    const focused = document.activeElement;
    const idle = focused === document.body || (focused instanceof HTMLTextAreaElement && !focused.value);
    if (idle) box.current?.focus({ preventScroll: true });
  }, []);

  function send() {
    if (canSend(text) && !given) onAnswer({ answer: "reply", text: text.trim() });
  }

  return (
    <>
      <MessageBox
        ref={box}
        label="Your answer"
        placeholder="Your answer"
        className="input py-2"
        value={text}
        onChange={setText}
        onSend={send}
      />
      <div className="flex items-center gap-2">
        {aside}
        <Button
          size="large"
          isDisabled={given?.answer === "reply"}
          isPending={given?.answer === "deny"}
          onPress={() => onAnswer({ answer: "deny" })}
        >
          Deny
        </Button>
        <Button
          size="large"
          tone="primary"
          isDisabled={!canSend(text) || given?.answer === "deny"}
          isPending={given?.answer === "reply"}
          onPress={send}
        >
          Reply
        </Button>
      </div>
    </>
  );
}
