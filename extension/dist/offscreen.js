"use strict";
(() => {
  // src/offscreen/main.ts
  chrome.runtime.onMessage.addListener((message, sender, reply) => {
    if (!message.clipboard || sender.tab) return;
    const { text } = message.clipboard;
    const area = document.body.appendChild(document.createElement("textarea"));
    area.value = text ?? "";
    area.select();
    document.execCommand(text === void 0 ? "paste" : "copy");
    reply(area.value);
  });
})();
