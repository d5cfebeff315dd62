// What is wrong, or worth knowing, above the picture.
"use strict";

// Each source clears only its own. A notice is { text, buttons }, where buttons maps a label to its function.
const notices = { connection: [], scene: [], link: [], save: [], gif: [] };

// failure returns the first thing that goes wrong in the scene, as { frame, message }, or null.
function failure() {
  const known = [pictures.failure, timeline.error && { frame: timeline.failedAt, message: timeline.error }];
  return known.filter(Boolean).sort((a, b) => a.frame - b.frame)[0] ?? null;
}

function renderNotices() {
  const all = [...Object.values(notices).flat(), ...fileNotices(), ...(timeline.notices ?? []).map((text) => ({ text }))];
  reconcile($("notices"), all.map((notice) => ({ id: notice.text, ...notice })), noticeView);

  const failed = failure();
  setText($("error"), failed ? `At ${toSeconds(failed.frame)} s: ${failed.message}` : "");
  $("error").hidden = !failed;
}

function noticeView(notice) {
  const buttons = Object.keys(notice.buttons ?? {}).map((label) => quietButton(label, () => notice.buttons[label]()));
  return { element: html("p", {}, notice.text, ...buttons), update: (newer) => (notice = newer) };
}

// dismissible returns the notices of a source that stay until the viewer has seen them.
function dismissible(source, text) {
  const dismiss = () => {
    notices[source] = [];
    render();
  };
  return [{ text, buttons: { Dismiss: dismiss } }];
}
