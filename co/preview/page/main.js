// Puts the parts together. The page is drawn from the viewer's work, the file and the program's latest timeline.
"use strict";

function render() {
  renderNotices();
  if (program.run === null) return;
  renderScenes();
  renderUndo();
  renderFile();
  renderInspector();
  renderKnobs();
  renderActionButtons();
  fitAxis();
  renderAxis();
  renderRows();
}

// workChanged is called when the scene may look different.
function workChanged() {
  forgetPictures();
  render();
  writeAddress();
  loadPictures();
  loadTimeline();
}

copyOnClick($("copy-link"), () => new URL(linkQuery(), location).href);
new ResizeObserver(() => requestAnimationFrame(render)).observe($("timeline"));
addEventListener("pagehide", () => document.activeElement.settle?.());
watchProgram();
