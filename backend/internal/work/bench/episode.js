// Added to a MiniWoB++ page, after SEED. It starts one seeded episode, and tells the server its goal and raw reward.
addEventListener("load", () => {
  // Synchronous, so that the server knows before the run can end.
  const report = (what, body) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/report/${what}`, false);
    request.send(body);
  };
  // The score board would tell the planner its reward, and the cover would start another episode.
  document.head.insertAdjacentHTML(
    "beforeend",
    "<style>#reward-display, #click-canvas, #sync-task-cover { display: none !important }</style>",
  );
  const end = core.endEpisode;
  core.endEpisode = (...args) => {
    end(...args);
    report("reward", WOB_RAW_REWARD_GLOBAL);
  };
  core.countdownTimer = () => {};
  core.EPISODE_MAX_TIME = 60 * 60 * 1000;
  Math.seedrandom(SEED);
  core.startEpisodeReal();
  report("goal", core.getUtterance());
});
