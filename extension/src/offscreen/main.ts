// Chromium's hidden page for the clipboard. It never has the focus, which navigator.clipboard wants.
chrome.runtime.onMessage.addListener((message: { clipboard?: { text?: string } }, sender, reply) => {
  if (!message.clipboard || sender.tab) return;
  const { text } = message.clipboard;
  const area = document.body.appendChild(document.createElement("textarea"));
  area.value = text ?? "";
  area.select();
  document.execCommand(text === undefined ? "paste" : "copy");
  reply(area.value);
});
