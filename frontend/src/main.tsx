import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { newQueryClient } from "./api/queries";
import { App } from "./shell/App";
import { offerFirstRun } from "./shell/look";
import "./theme.css";

// Laying the page out in a fallback font first would cost more than this wait.
await document.fonts.load('1em "Inter Variable"').catch(() => {});

offerFirstRun();
createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={newQueryClient()}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
