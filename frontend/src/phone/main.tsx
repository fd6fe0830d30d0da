import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Connection } from "./connection";
import { PhoneApp } from "./PhoneApp";
import "./phone.css";

const connection = new Connection();

/** The secret leaves the address bar, and with it the history and any bookmark, as soon as it is read. */
function start() {
  const secret = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  connection.start(secret);
}

start();
// A camera may open a new code in the tab that is already here.
addEventListener("hashchange", start);
for (const event of ["online", "pageshow", "focus"]) addEventListener(event, connection.wake);
document.addEventListener("visibilitychange", connection.wake);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <PhoneApp connection={connection} />
  </StrictMode>,
);
