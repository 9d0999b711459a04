// Starts the page that `export` writes.
"use strict";

addEventListener("DOMContentLoaded", async () => {
  const player = new Player(find(document, ".player"));
  if ((await player.load("run", loadArt("art"))) && !STILL.matches) player.play();
});
