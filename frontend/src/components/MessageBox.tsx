import { type KeyboardEvent, type RefObject, useLayoutEffect } from "react";
import { maxGoal } from "../api/types";
import { count } from "./format";

/** By how many characters text is over the limit. Like the backend, it counts code points. */
function excess(text: string): number {
  return [...text.trim()].length - maxGoal;
}

export function canSend(text: string): boolean {
  return text.trim() !== "" && excess(text) <= 0;
}

interface Props {
  ref: RefObject<HTMLTextAreaElement | null>;
  label: string;
  placeholder: string;
  className: string;
  value: string;
  onChange: (value: string) => void;
  onSend: () => void;
}

/** A box for a goal or a reply. It grows with its text, and never cuts any off. */
export function MessageBox({ ref, label, placeholder, className, value, onChange, onSend }: Props) {
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    box.style.height = "";
    if (value) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }, [ref, value]);

  function onKeyDown(event: KeyboardEvent) {
    // WebKit ends a composition before it reports the Enter that ended it, and
    // gives that key away only by the code 229.
    const composing = event.nativeEvent.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || composing) return;
    event.preventDefault();
    if (!event.repeat) onSend();
  }

  const over = excess(value);
  return (
    <div>
      <textarea
        ref={ref}
        rows={1}
        dir="auto"
        aria-label={label}
        aria-invalid={over > 0}
        placeholder={placeholder}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
        className={`block max-h-44 w-full resize-none ${className}`}
      />
      {over > 0 && (
        <p role="alert" className="mt-1 text-danger text-xs">
          This is too long. Shorten it by {count(over, "character")}.
        </p>
      )}
    </div>
  );
}
