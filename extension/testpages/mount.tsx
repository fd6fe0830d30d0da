import type { FormEvent, ReactNode } from "react";
import { createRoot } from "react-dom/client";

export function mount(page: ReactNode): void {
  createRoot(document.body.appendChild(document.createElement("main"))).render(page);
}

/** Sends React's own state, so that a value which only reached the DOM does not count. */
export function send(state: object): (event: FormEvent) => void {
  return (event) => {
    event.preventDefault();
    void fetch("/log", { method: "POST", body: JSON.stringify(state) });
  };
}
