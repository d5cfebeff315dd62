package e2e_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/hosts/internal/child"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var screenshot = flag.String("screenshot", "", "write the example's page to this PNG file")

const oddName = `菜单 <img src=x onerror="throw 1">`

// bar is a strip that grows from the left, to the given width in two seconds.
func bar(width float64) preview.Scene {
	return preview.Scene{Name: oddName, Size: image.Pt(400, 40), Length: 2 * time.Second, Setup: func(st *preview.Stage) error {
		var x float64
		grow := st.Play(tween.To(&x, st.Number(oddName, width, 0, 400), st.Duration("grow", 2*time.Second), st.Ease("grow", nil))).Named(oddName)
		ink := image.NewUniform(st.Color("ink", color.NRGBA{R: 255, A: 255}))
		st.Watch(oddName, &x)
		st.Action(oddName, grow.Stop)
		st.Draw(func(dst *image.RGBA) error {
			draw.Draw(dst, image.Rect(0, 0, int(x+0.5), 40), ink, image.Point{}, draw.Src)
			return nil
		})
		return nil
	}}
}

var broken = preview.Scene{Name: "Broken", Size: image.Pt(9, 9), Setup: func(st *preview.Stage) error {
	st.Play(wait.Sequence(wait.Seconds(1), wait.Do(func() { panic(oddName) })))
	return nil
}}

// awaitBar waits until the canvas holds a bar of the given width.
func (b *tab) awaitBar(width int) {
	b.t.Helper()
	b.await(`(c => c.width && c.getContext("2d").getImageData(0, 0, 400, 1).data.filter((v, i) => i % 4 == 3 && v).length)(document.querySelector("canvas"))`,
		fmt.Sprintf("^%d$", width))
}

func TestThePage(t *testing.T) {
	var program atomic.Pointer[http.Handler] // nil while it is not running
	restart := func(scenes ...preview.Scene) {
		h := preview.Handler(scenes...)
		program.Store(&h)
	}
	restart(bar(240), broken)
	server := httptest.NewServer(http.StripPrefix("/tools/anim", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := program.Load()
		if h == nil {
			panic(http.ErrAbortHandler)
		}
		(*h).ServeHTTP(w, r)
	})))
	t.Cleanup(server.Close)
	b := openTab(t, server.URL+"/tools/anim")

	t.Log("names stay text")
	for _, selector := range []string{"nav a", ".knob b", ".task .label", ".curve .label", "#actions button"} {
		b.awaitText(selector, oddName)
	}
	assert.Equal(t, "0", b.read("document.images.length"))

	t.Log("scrub and step")
	b.do(chromedp.MouseClickXY(b.pointIn("#scrubber", 0.5)))
	b.awaitBar(120)
	b.awaitText(".task output", `^Over\(2s\)$`)
	b.awaitText(".curve output", "^120$")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
	b.awaitBar(122)
	b.do(chromedp.KeyEvent(kb.Home))
	b.awaitBar(0)

	t.Log("play: once round in a loop, and then to the end")
	b.do(chromedp.KeyEvent(" "))
	b.awaitText("#time", `^1\.[5-9]`)
	b.awaitText("#time", `^0\.`)
	b.click("#loop")
	b.awaitText("#play", "Play")
	b.awaitBar(240)

	t.Log("slow motion")
	b.do(chromedp.SetValue(chromedp.CSS("#speed"), "0.25"))
	began := time.Now()
	b.click("#play")
	b.awaitText("#time", `^(0\.[3-9]|1\.)`)
	assert.Greater(t, time.Since(began), time.Second)

	t.Log("knobs show at the same playhead")
	b.do(chromedp.MouseClickXY(b.pointIn(".curve .lane", 0.5)))
	b.awaitBar(120)
	b.typeInto(".knob input[type=number]", "400")
	b.awaitBar(200)
	b.do(chromedp.SendKeys(chromedp.CSS(".knob select"), "InQuad"))
	b.awaitBar(100)
	b.awaitText("#go", `(?s)400, 0, 400\).*st.Ease\("grow", tween.InQuad\)`)
	b.do(chromedp.SetValue(chromedp.CSS(".knob select"), "bezier"))
	b.awaitBar(321)
	b.awaitText("#go", "CubicBezier")
	x, y := b.pointIn(".ease circle", 0.5)
	b.do(chromedp.DragAndDropXY(x, y, x+30, y+10, 5))
	b.awaitText("#go", `CubicBezier\(0\.[67]\d*, -0`)
	b.click(`[data-key="ease.grow"] .quiet`)
	b.awaitBar(200)
	b.do(chromedp.SetValue(chromedp.CSS("input[type=color]"), "#00ff00"))
	b.awaitText("#go", "G: 255")
	b.click("#copy-go")
	b.awaitText("#copy-go", "Copied")

	t.Log("an action is placed, replayed and moved")
	b.click("#actions button")
	b.awaitText(".cue", oddName)
	b.do(chromedp.KeyEvent(kb.End))
	b.awaitText(".task output", "done")
	b.awaitBar(200)
	x, y = b.pointIn(".cue", 0.1)
	left, _ := b.pointIn(".cues .lane", 0)
	right, _ := b.pointIn(".cues .lane", 0.25)
	b.do(chromedp.DragAndDropXY(x, y, x-(right-left), y, 5))
	b.awaitBar(100)

	t.Log("the link shows a colleague the same frame, on the screen itself")
	b.await("location.search", `at=0\.5%3A.*t=2$`)
	b.do(chromedp.Reload())
	b.awaitBar(100)
	screen, err := png.Decode(bytes.NewReader(b.screenshot()))
	require.NoError(t, err)
	x, y = b.pointIn("canvas", 0.24)
	assert.Equal(t, color.RGBA{G: 255, A: 255}, color.RGBAModel.Convert(screen.At(int(x), int(y))))
	assert.NotEqual(t, screen.At(int(x), int(y)), screen.At(int(x)+8, int(y)))

	t.Log("the GIF is the scene as tuned")
	downloads := t.TempDir()
	_, err = chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	require.NoError(t, err)
	b.click("#gif")
	var files []string
	require.Eventually(t, func() bool { files, _ = filepath.Glob(downloads + "/*.gif"); return len(files) > 0 }, 20*time.Second, 10*time.Millisecond)
	file, err := os.ReadFile(files[0])
	require.NoError(t, err)
	film, err := gif.DecodeAll(bytes.NewReader(file))
	require.NoError(t, err)
	last := film.Image[len(film.Image)-1]
	assert.Equal(t, []color.Color{color.RGBA{G: 255, A: 255}, color.RGBA{}}, []color.Color{last.At(99, 0), last.At(100, 0)})

	t.Log("a restart is picked up")
	b.click(".cue button")
	b.click("#reset")
	b.awaitBar(240)
	program.Store(nil)
	b.awaitText("#notices", "not running")
	restart(bar(300), broken)
	b.awaitBar(300)
	b.awaitText("#notices", "^$")

	t.Log("a panic is shown, and Back returns")
	b.click("nav a:nth-child(2)")
	b.awaitText("#error", `(?s)panic: `+oddName+`.*preview_test.go`)
	b.read("history.back()")
	b.awaitBar(300)
	b.awaitText("#error", "^$")

	t.Log("an old link still opens")
	b.do(chromedp.Navigate(b.read("location.origin + location.pathname + location.search") + "&number.gone=1&duration.grow=-5"))
	b.awaitText("#notices", `"grow".*out of range.*unknown knob "number.gone"`)
	b.do(chromedp.Navigate(server.URL + "/tools/anim/?scene=Gone"))
	b.awaitText("#notices", `no scene "Gone"`)
}

func TestTheExample(t *testing.T) {
	example := child.Start(t, child.Build(t, "github.com/coframe/coframe/examples/preview"), "-port", "0")
	url := strings.TrimPrefix(example.Await("http://127.0.0.1:"), "Open ")
	b := openTab(t, url+"?scene=Menu&ease.slide=0.3,1.3,0.5,1&number.nudge=34&at=1.1:hover&at=1.3:leave&t=1.25")
	b.awaitText("#rows", "hover New gameOver")
	b.await(`(c => c.width && c.getContext("2d").getImageData(500, 200, 1, 1).data)(document.querySelector("canvas"))`, "^255,122,89,255$")
	if *screenshot != "" {
		require.NoError(t, os.WriteFile(*screenshot, b.screenshot(), 0o666))
	}
}
