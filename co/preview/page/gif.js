// Recording a GIF. It is of the scene as it was when the button was pressed, whatever the viewer does meanwhile.
"use strict";

let recording = null;

const DOT = ".".charCodeAt(0);

// readFilm shows the dots that count the percents, and returns what follows them.
async function readFilm(response, scene) {
  const reader = response.body.getReader();
  const rest = [];
  let percent = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    let dots = 0;
    while (rest.length === 0 && read.value[dots] === DOT) dots++;
    if (dots < read.value.length) rest.push(read.value.subarray(dots));
    percent += dots;
    showRecording(scene, percent);
  }
  return new Blob(rest, { type: "image/gif" });
}

function showRecording(scene, percent) {
  $("gif").textContent = `Cancel GIF · ${percent}%`;
  $("gif").title = `Recording "${scene}"`;
}

async function recordGIF() {
  const { scene } = work;
  const { signal } = (recording = new AbortController());
  notices.gif = [];
  showRecording(scene, 0);
  try {
    const film = await ask(`${takeQuery()}&get=film`, (response) => readFilm(response, scene), { signal });
    if (signal.aborted) return;
    if (!film) throw new Error("the program has stopped");
    if ((await film.slice(0, 3).text()) !== "GIF") throw new Error(await film.text());
    const href = URL.createObjectURL(film);
    html("a", { href, download: `${scene}.gif` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (refusal) {
    notices.gif = dismissible("gif", `The GIF of "${scene}" was not recorded: ${refusal.message.split("\n")[0]}`);
  } finally {
    recording = null;
    Object.assign($("gif"), { textContent: "Download GIF", title: "" });
    render();
  }
}

$("gif").onclick = () => (recording ? recording.abort() : recordGIF());
