package e2e_test

import (
	"flag"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/hosts/internal/child"
	"github.com/coframe/coframe/wait"
)

var picturesDir = flag.String("pictures", "", "write the manual's pictures into this folder")

// startExample returns its address.
func startExample(t testing.TB, sheetPath string) string {
	example := child.Start(t, child.Build(t, "../../examples/preview"), "-port", "0", "-sheet", sheetPath)
	return strings.TrimPrefix(example.Await("http://127.0.0.1:"), "Open ")
}

func (b *tab) keepPicture(name string) {
	b.picture()
	if *picturesDir != "" {
		require.NoError(b.t, os.WriteFile(filepath.Join(*picturesDir, name), b.screenshot(), 0o666))
	}
}

func TestTheExample(t *testing.T) {
	b := openTab(t, startExample(t, sheetWith(t, textAt(t, anim.SheetPath())))+"?scene=Menu&number.menu/nudge=34&at=1.1:hover&t=0.4")
	b.do(chromedp.EmulateViewport(1280, 940))
	b.awaitText("#rows", "menu/item700 ms")
	b.click(`[data-id="track.menu/item:x"] .key:nth-child(2)`)
	b.awaitValue("#inspector select", "OutBack")
	b.await(`$("picture").getContext("2d").getImageData(500, 200, 1, 1).data`, "^255,122,89,255$")
	b.keepPicture("editor.png")

	b.click("nav a:nth-child(4)")
	b.awaitText("#knobs", "spring.*walk.*shake")
	b.scrubTo(148)
	b.awaitText("#rows", `guardtween\.Spring\.To\(0\)`)
	b.keepPicture("preview.png")
}

// crowd is 200 squares, each a script that moves a little in every frame for about a second, and rests.
var crowd = preview.Scene{Name: "Crowd", Size: image.Pt(640, 360), Length: time.Minute, Setup: func(st *preview.Stage) error {
	squares, random := make([]image.Point, 200), rand.New(rand.NewPCG(1, 2))
	for i := range squares {
		st.Start(co.Script(func(await co.Await) {
			for {
				from, to, frames := squares[i], image.Pt(random.IntN(630), random.IntN(350)), 50+random.IntN(20)
				for frame := 1; frame <= frames; frame++ {
					squares[i] = from.Add(to.Sub(from).Mul(frame).Div(frames))
					await(wait.Frame())
				}
				await(wait.Seconds(0.2))
			}
		}))
	}
	st.Draw(func(dst *image.RGBA) error {
		draw.Draw(dst, dst.Rect, image.Black, image.Point{}, draw.Src)
		for _, at := range squares {
			draw.Draw(dst, image.Rectangle{Min: at, Max: at.Add(image.Pt(10, 10))}, image.White, image.Point{}, draw.Src)
		}
		return nil
	})
	return nil
}}

// BenchmarkLongScene plays Menu once, and then the last ten seconds of the crowd, in one browser. It counts the pictures that reach
// the canvas. Then it times steps of one frame late in the crowd, from the key to the picture, in frames of a sixtieth of a second.
func BenchmarkLongScene(b *testing.B) {
	page := openTab(b, "about:blank")
	figure := func(script string) (v float64) {
		page.read(fmt.Sprintf("window.result = undefined, (async () => { %s })().then((v) => (window.result = v))", script))
		page.await("window.result", `^\d`)
		_, err := fmt.Sscan(page.read("window.result"), &v)
		require.NoError(b, err)
		return v
	}
	rateOf := func(url string) float64 {
		page.do(chromedp.Navigate(url))
		page.awaitElement("#rows .row")
		page.picture()
		page.click("#loop")
		return figure(`let pictures = 0;
			new MutationObserver(() => pictures++).observe($("picture"), { attributeFilter: ["data-frame"] });
			const began = performance.now();
			$("play").click();
			while (isPlaying()) await sleep(20);
			return pictures / ((performance.now() - began) / 1000);`)
	}
	menu := rateOf(startExample(b, anim.SheetPath()) + "?scene=Menu&t=0")
	long := rateOf(startProgram(b, preview.Handler(crowd)).url + "?scene=Crowd&t=50")
	step := figure(`scrubTo(2900);
		await sleep(1000);
		const times = [];
		for (let i = 0; i < 41; i++) {
			const began = performance.now();
			const shown = new Promise((done) => new MutationObserver(done).observe($("picture"), { attributeFilter: ["data-frame"] }));
			document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
			await shown;
			times.push((performance.now() - began) * 0.06);
			await sleep(200);
		}
		window.slowest = Math.max(...times);
		return times.sort((a, b) => a - b)[20];`)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(menu, "menu-pictures/s")
	b.ReportMetric(long/menu, "long/menu")
	b.ReportMetric(step, "median-step-frames")
	b.ReportMetric(figure("return window.slowest"), "slowest-step-frames")
}
