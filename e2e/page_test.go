package e2e_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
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
)

func TestPlayingAndTuning(t *testing.T) {
	b, _ := show(t, "", bar(oddName, 240))

	t.Log("names stay text")
	for _, selector := range []string{"nav a", ".knob b", ".task .label", ".curve .label", "#actions button"} {
		b.awaitText(selector, oddName)
	}
	assert.Equal(t, "0", b.read("document.images.length"))

	t.Log("scrub and step")
	b.scrubTo(60)
	b.awaitBar(120)
	b.awaitText(".task output", `^tween.To\(240, 2s\)$`)
	b.awaitText(".curve output", "^120$")
	b.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	b.awaitBar(122)
	b.press(kb.Home)
	b.awaitBar(0)

	t.Log("play: once round in a loop, and then to the end")
	b.press(" ")
	b.await(`(window.seen = (window.seen ?? "") + document.querySelector("#time").textContent[0])`, "[12].*0")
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
	b.scrubTo(60)
	b.enter(widthBox, "400")
	b.awaitBar(200)
	b.do(chromedp.SetValue(chromedp.CSS(".knob select"), "InQuad"))
	b.awaitBar(100)
	b.awaitText("#go", `(?s)400, 0, 400\).*st.Ease\("grow", tween.InQuad\)`)
	b.do(chromedp.SetValue(chromedp.CSS(".knob select"), "bezier"))
	b.awaitText("#go", `CubicBezier\(0.33, 0, 0.67, 0.33\)`)
	x, y := b.pointIn(".ease circle", 0.5)
	b.drag(x, y, x+30, y+10)
	b.awaitText("#go", `CubicBezier\(0\.7\d*, -0\.1\d*, 0.67, 0.33`)
	b.click(`[data-key="ease.grow"] .reset`)
	b.awaitBar(200)
	b.do(chromedp.SetValue(chromedp.CSS("input[type=color]"), "#00ff00"))
	b.awaitText("#go", "G: 255")
	b.read(`navigator.clipboard.writeText = async (text) => (window.goCode = text)`)
	b.click("#copy-go")
	b.await("window.goCode", "G: 255")

	t.Log("an action is placed, replayed and moved")
	b.click("#actions button")
	b.press(kb.End)
	b.awaitText(".task output", "stopped")
	b.awaitBar(200)
	x, y = b.pointIn(".marker button", 0.5)
	b.drag(x, y, x+b.xOf(30)-b.xOf(60), y)
	b.awaitBar(100)

	t.Log("the link shows a colleague the same frame, on the screen itself")
	b.await("location.search", `^\?scene=[^&]*&t=2$`)
	colleague := openTab(t, b.copiedLink())
	colleague.awaitBar(100)
	screen, err := png.Decode(bytes.NewReader(colleague.screenshot()))
	require.NoError(t, err)
	x, y = colleague.pointIn("#picture", 0.24)
	assert.Equal(t, color.RGBA{G: 255, A: 255}, color.RGBAModel.Convert(screen.At(int(x), int(y))))
	assert.NotEqual(t, screen.At(int(x), int(y)), screen.At(int(x)+8, int(y)))

	t.Log("the GIF is the scene as tuned")
	downloads := b.allowDownloads()
	b.click("#gif")
	film := awaitGIF(t, downloads)
	last := film.Image[len(film.Image)-1]
	assert.Equal(t, []color.Color{color.RGBA{G: 255, A: 255}, color.RGBA{}}, []color.Color{last.At(99, 0), last.At(100, 0)})
}

func (b *tab) allowDownloads() (dir string) {
	dir = b.t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	require.NoError(b.t, err)
	return dir
}

func awaitGIF(t *testing.T, dir string) *gif.GIF {
	var files []string
	require.Eventually(t, func() bool { files, _ = filepath.Glob(dir + "/*.gif"); return len(files) > 0 }, time.Minute, 10*time.Millisecond)
	film, err := gif.DecodeAll(strings.NewReader(textAt(t, files[0])))
	require.NoError(t, err)
	return film
}

func TestRecordingAGIF(t *testing.T) {
	var drawing atomic.Int64
	slow := bar("Slow", 240)
	setup := slow.Setup
	slow.Setup = func(st *preview.Stage) error {
		err := setup(st)
		st.Draw(func(dst *image.RGBA) error {
			time.Sleep(time.Duration(drawing.Load())) // a heavy renderer
			dst.Pix[3] = 255
			return nil
		})
		return err
	}
	b, _ := show(t, "", slow, bar("Other", 100))
	downloads := b.allowDownloads()
	b.awaitBar(1)
	drawing.Store(int64(time.Second))

	t.Log("it shows progress, and can be cancelled")
	b.click("#gif")
	b.awaitText("#gif", `Cancel GIF · [1-9]`)
	b.click("#gif")
	b.awaitText("#gif", "^Download GIF$")

	t.Log("the knobs answer meanwhile, and a change of scene does not drop it")
	b.click("#gif")
	b.click("nav a:nth-child(2)")
	b.awaitValue(widthBox, "^100$")
	b.scrubTo(60)
	b.enter(widthBox, "300")
	b.awaitBar(150)
	b.awaitText("#gif", "Cancel")
	drawing.Store(0)
	assert.Equal(t, []int{200}, awaitGIF(t, downloads).Delay)
}

func TestTheKeyboard(t *testing.T) {
	b, _ := show(t, "?t=1", bar("Bar", 240))
	b.awaitBar(120)

	t.Log("after a speed is chosen, the arrows step")
	b.do(chromedp.Focus(chromedp.CSS("#speed")))
	b.press(kb.ArrowUp + kb.ArrowRight + kb.ArrowRight)
	b.awaitFrame(62)
	b.awaitValue("#speed", `^0\.5$`)

	t.Log("Space presses the button that has the focus")
	b.do(chromedp.Focus(chromedp.CSS("#forward")))
	b.press(" ")
	b.awaitFrame(63)
	b.awaitText("#play", "Play")

	t.Log("but after a click it plays")
	b.click("#back")
	b.press(" ")
	b.awaitText("#play", "Pause")
	b.press(" " + kb.Home)

	t.Log("a slider or a list keeps its value")
	b.click(`[data-key^="number."] input[type=range]`)
	b.awaitValue(widthBox, "^(19|20).$")
	width := b.read(fmt.Sprintf("document.querySelector(%q).value", widthBox))
	for _, control := range []string{"h1", `[data-key^="number."] input[type=range]`, ".knob select"} {
		b.read(fmt.Sprintf("document.querySelector(%q).focus()", control))
		b.press(kb.End)
		b.awaitFrame(120)
		b.press(kb.Home)
		b.awaitFrame(0)
		b.press(" ")
		b.awaitText("#play", "Pause")
		b.press(" ")
	}
	b.awaitValue(widthBox, "^"+width+"$")
	b.awaitValue(".knob select", "^Linear$")
}

func TestActionsStayReadable(t *testing.T) {
	b, _ := show(t, "?at=1:jump&at=1:jump&at=1.02:jump&at=2:jump", strip("Bar", 2*time.Second, func(st *preview.Stage) *float64 {
		for _, name := range []string{"jump", "take a heavy hit", "open the inventory"} {
			st.Action(name, func() {})
		}
		return new(float64)
	}))
	b.awaitElement("#actions button")
	for _, width := range []int64{700, 900, 1100, 1280} {
		b.do(chromedp.EmulateViewport(width, 1200))
		b.await(`[...document.querySelectorAll("#actions button")].filter((e) => e.scrollWidth <= e.clientWidth && e.getBoundingClientRect().right <= innerWidth).length`, "^3$")
		b.await(`[...document.querySelectorAll(".marker button")].filter((e) => {
			const r = e.getBoundingClientRect();
			return document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2) === e;
		}).length`, "^4$")
	}
}

func TestOldAndDamagedLinks(t *testing.T) {
	b, p := show(t, "?scene=Bar&t=2&number.gone=1&duration.grow=-5", bar("Bar", 240))
	b.awaitText("#notices", `visit.*"grow".*out of range.*unknown knob "number.gone"`)
	b.awaitValue(growBox, "^0$")

	b.load(chromedp.Navigate(p.url + "?scene=Bar&t=1&color.ink=22cc88&duration.grow=soon&at=never&ease.grow=%zz"))
	b.awaitBar(120)
	b.awaitValue(".hex", "^#22cc88ff$")
	b.awaitValue(growBox, "^2000$")
	b.awaitText("#notices", `at="never".*duration.grow="soon".*unknown ease`)

	b.load(chromedp.Navigate(fmt.Sprint(p.url, "/?scene=Gone&t=1&duration.grow=4000")))
	b.awaitText("#notices", `no scene "Gone"`)
	b.choose("Use them in the open scene")
	b.awaitBar(60)
}
