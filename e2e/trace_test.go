package e2e_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// recordASlowFrame runs in real time, so that the picture has a game's proportions.
func recordASlowFrame(t *testing.T) string {
	s := co.New()
	defer func() { assert.NoError(t, s.Close()) }()
	rec := cotrace.Start(s, 10_000)
	var alarm co.Signal
	s.Play(wait.Sequence(tween.To(new(int), 90, 60*time.Millisecond, tween.OutBack), wait.Seconds(0.1))).Named("door")
	s.Play(wait.Sequence(
		wait.Seconds(0.08),
		wait.Do(func() { time.Sleep(30 * time.Millisecond) }),
		wait.Named("chase", tween.Toward(new(int), 10, 100)),
		wait.Do(alarm.Fire),
	)).Named("guard")
	s.Play(wait.Sequence(alarm.UntilFired(), wait.Frames(3))).Named("dog")
	for range 15 {
		time.Sleep(time.Second / 60)
		require.NoError(t, s.Tick(time.Second/60))
	}
	rec.Stop()
	var trace strings.Builder
	require.NoError(t, rec.WriteJSON(&trace))
	return trace.String()
}

const viewerPage = `<script src="webcomponents.min.js"></script>
<link rel="import" href="trace_viewer_full.html">
<script>
  document.addEventListener("WebComponentsReady", async () => {
    const view = document.createElement("tr-ui-timeline-view");
    const tracks = Object.assign(document.createElement("track-view-container"), { id: "track_view_container" });
    Polymer.dom(view).appendChild(tracks);
    Polymer.dom(document.body).appendChild(view);
    view.style.height = "100vh";
    const model = new tr.Model();
    new tr.importer.Import(model).importTraces([await (await fetch("trace.json")).text()]);
    window.model = view.model = model;
  });
</script>
<style>body { margin: 0 } tr-ui-a-analysis-view { display: none !important }</style>
<body>`

// serveViewer serves the viewer of chrome://tracing. Debian's Chromium lacks that page, but Go has a copy for its own traces.
func serveViewer(t *testing.T, trace string) (url string) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(filepath.Join(strings.TrimSpace(string(goroot)), "src/internal/trace/traceviewer/static"))))
	for path, text := range map[string]string{"/{$}": viewerPage, "/trace.json": trace} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestATraceOpensInARealViewer(t *testing.T) {
	b := openTab(t, "about:blank")
	b.do(chromedp.EmulateViewport(1100, 220), chromedp.Navigate(serveViewer(t, recordASlowFrame(t))))
	b.await("window.model?.getAllThreads().map((thread) => thread.name)", "door.*guard.*dog")
	assert.Empty(t, b.read("model.importWarnings.map((warning) => warning.message)"))
	assert.Contains(t, b.read("model.getAllThreads().flatMap((thread) => thread.sliceGroup.slices.map((slice) => slice.title))"), "tween.To(90, 60ms, OutBack)")
	if *picturesDir != "" {
		b.read(`Array.from(document.querySelectorAll("button")).find((button) => button.textContent === "Hide")?.click()`) // a notice of the viewer's own
		time.Sleep(time.Second)                                                                                            // the viewer paints in its own time
		require.NoError(t, os.WriteFile(filepath.Join(*picturesDir, "trace.png"), b.screenshot(), 0o666))
	}
}
