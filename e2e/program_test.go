package e2e_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait/tween"
)

// A program serves a page, and can be stopped and restarted at the same address.
type program struct {
	url     string
	handler atomic.Pointer[http.Handler] // nil while it is not running
}

func startProgram(t testing.TB, h http.Handler) *program {
	p := new(program)
	p.restart(h)
	server := httptest.NewServer(http.StripPrefix("/tools/anim", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := p.handler.Load()
		if h == nil {
			panic(http.ErrAbortHandler)
		}
		(*h).ServeHTTP(w, r)
	})))
	t.Cleanup(server.Close)
	p.url = server.URL + "/tools/anim"
	return p
}

func (p *program) restart(h http.Handler) { p.handler.Store(&h) }
func (p *program) stop()                  { p.handler.Store(nil) }

// show opens a Handler's page.
func show(t *testing.T, query string, scenes ...preview.Scene) (*tab, *program) {
	p := startProgram(t, preview.Handler(scenes...))
	return openTab(t, p.url+query), p
}

func sheetWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "sheet.json")
	writeText(t, path, text)
	return path
}

func writeText(t *testing.T, path, text string) {
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func textAt(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// strip returns a scene whose picture is a bar from the left. setup returns the variable that holds its width.
func strip(name string, length time.Duration, setup func(*preview.Stage) *float64) preview.Scene {
	return preview.Scene{Name: name, Size: image.Pt(400, 40), Length: length, Setup: func(st *preview.Stage) error {
		var width *float64
		st.Draw(func(dst *image.RGBA) error {
			ink := image.NewUniform(st.Color("ink", color.NRGBA{R: 255, A: 255}))
			draw.Draw(dst, image.Rect(0, 0, int(*width+0.5), 40), ink, image.Point{}, draw.Src)
			return nil
		})
		width = setup(st)
		return nil
	}}
}

const oddName = `菜单 <img src=x onerror="throw 1">`

// bar grows to the given width in two seconds.
func bar(name string, width float64) preview.Scene {
	return strip(name, 2*time.Second, func(st *preview.Stage) *float64 {
		var x float64
		grow := st.Play(tween.To(&x, st.Number(oddName, width, 0, 400), st.Duration("grow", 2*time.Second), st.Ease("grow", nil))).Named(oddName)
		st.Watch(oddName, &x)
		st.Action(oddName, grow.Stop)
		return &x
	})
}

const (
	widthBox = `[data-key^="number."] input.number`
	growBox  = `[data-key="duration.grow"] input.number`
)

// awaitBar waits until the canvas holds a bar of the given width.
func (b *tab) awaitBar(width int) {
	b.t.Helper()
	b.await(`(c => c?.width && c.getContext("2d").getImageData(0, 0, 400, 1).data.filter((v, i) => i % 4 == 3 && v).length)(document.querySelector("#picture"))`,
		fmt.Sprintf("^%d$", width))
}

// picture returns what the page shows of the scene, once that is up to date.
func (b *tab) picture() image.Image {
	b.t.Helper()
	b.await(`document.querySelector("#timeline[aria-busy=false]") && document.querySelector("#picture:not(.stale)")?.width > 0`, "true")
	_, encoded, _ := strings.Cut(b.read(`document.querySelector("#picture").toDataURL()`), ",")
	file, err := base64.StdEncoding.DecodeString(encoded)
	require.NoError(b.t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(b.t, err)
	return picture
}

func (b *tab) awaitFrame(frame int) {
	b.t.Helper()
	b.awaitText("#time", fmt.Sprintf(`frame %d *$`, frame))
}

// awaitReply waits until the timeline shows the program's answer to the latest edit.
func (b *tab) awaitReply() {
	b.t.Helper()
	b.awaitElement("#timeline[aria-busy=false]")
}

const xOfFrame = `(frame) => {
	const ruler = document.querySelector("#scrubber"), { left, width } = ruler.getBoundingClientRect();
	return left + 10 + (frame - ruler.dataset.from) / ruler.dataset.span * (width - 20);
}`

// copiedLink returns what Copy link gives.
func (b *tab) copiedLink() string {
	b.t.Helper()
	b.read(`navigator.clipboard.writeText = async (text) => (window.copied = text)`)
	b.click("#copy-link")
	b.await("window.copied", "^http")
	return b.read("window.copied")
}

// choose presses a button in a notice.
func (b *tab) choose(label string) {
	b.t.Helper()
	b.awaitText("#notices", label)
	b.read(fmt.Sprintf(`[...document.querySelectorAll("#notices button")].find((e) => e.textContent === %q).click()`, label))
}

// xOf returns where a frame is on the screen.
func (b *tab) xOf(frame int) float64 {
	b.t.Helper()
	b.awaitReply()
	x, err := strconv.ParseFloat(b.read(fmt.Sprintf("(%s)(%d)", xOfFrame, frame)), 64)
	require.NoError(b.t, err)
	return x
}

func (b *tab) scrubTo(frame int) {
	b.t.Helper()
	b.awaitElement("#rows .row")
	_, y := b.pointIn("#scrubber", 0)
	b.do(chromedp.MouseClickXY(b.xOf(frame), y))
	b.awaitFrame(frame)
}
