package e2e_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/wait"
)

var picturesDir = flag.String("pictures", "", "write the manual's pictures into this folder")

// startExample returns its address.
func startExample(t testing.TB, sheetPath string) string {
	example := child.Start(t, child.Build(t, "../examples/preview"), "-port", "0", "-sheet", sheetPath)
	return strings.TrimPrefix(example.Await("http://127.0.0.1:"), "Open ")
}

func (b *tab) keepPicture(name string) {
	b.picture()
	if *picturesDir != "" {
		require.NoError(b.t, os.WriteFile(filepath.Join(*picturesDir, name), b.screenshot(), 0o666))
	}
}

func TestTheExample(t *testing.T) {
	b := openTab(t, startExample(t, sheetWith(t, textAt(t, anim.SheetPath())))+"?scene=Menu&t=0.4")
	b.awaitText("#rows", "menu/item700 ms")
	b.click("#actions button")
	b.awaitText("#rows", "hover New game")
	b.await(`(e => e.scrollHeight <= e.clientHeight)(document.querySelector("#scroller"))`, "true")
	assert.Equal(t, color.NRGBA{R: 255, G: 122, B: 89, A: 255}, color.NRGBAModel.Convert(b.picture().At(500, 200)))

	b.click("nav a:nth-child(6)")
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

// countPictures runs a script that ends by calling done, and returns how many pictures a second have reached the screen:
// two that are drawn in one of the browser's frames count as one.
func (b *tab) countPictures(script string) (rate float64) {
	b.read(fmt.Sprintf(`(() => {
		const began = performance.now();
		const { dataset } = document.querySelector("#picture");
		let [pictures, shown] = [0, dataset.frame];
		(function count() {
			if (dataset.frame !== shown) pictures++;
			shown = dataset.frame;
			requestAnimationFrame(count);
		})();
		const done = () => (window.rate = pictures / ((performance.now() - began) / 1000));
		%s
	})()`, script))
	time.Sleep(2 * time.Second) // so that asking does not slow it
	b.await("window.rate", `^\d`)
	_, err := fmt.Sscan(b.read("window.rate"), &rate)
	require.NoError(b.t, err)
	return rate
}

// dragScript drags along the ruler, steadily, for 3 s.
func dragScript(from, to int) string {
	return fmt.Sprintf(`const pointAt = (frame) => ({ clientX: (%s)(frame), bubbles: true });
		document.querySelector("#scrubber").dispatchEvent(new PointerEvent("pointerdown", pointAt(%d)));
		(function move() {
			const part = (performance.now() - began) / 3000;
			dispatchEvent(new PointerEvent("pointermove", pointAt(%[2]d + part * (%d - %[2]d))));
			part < 1 ? requestAnimationFrame(move) : done();
		})();`, xOfFrame, from, to)
}

// BenchmarkPainted counts the pictures a second that reach the screen, for Menu and for the last ten seconds of the crowd: in a steady
// drag each way, with an arrow key held for 3 s at 30 repeats a second, and in playing. Each begins as a fresh page shows its first picture.
func BenchmarkPainted(b *testing.B) {
	for _, scene := range []struct {
		name, url string
		from, to  int
	}{
		{"menu", startExample(b, anim.SheetPath()) + "?scene=Menu&t=0", 0, 150},
		{"crowd", startProgram(b, preview.Handler(crowd)).url + "?scene=Crowd&t=50", 3000, 3600},
	} {
		for how, script := range map[string]string{
			"drag": dragScript(scene.from, scene.to),
			"back": dragScript(scene.to, scene.from),
			"arrow": `setInterval(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true })), 1000 / 30);
				setTimeout(done, 3000);`,
			"play": fmt.Sprintf(`document.querySelector("#play").click(); setTimeout(done, %d);`, (scene.to-scene.from)*1000/60),
		} {
			b.Run(scene.name+"/"+how, func(b *testing.B) {
				page := openTab(b, scene.url)
				page.picture()
				time.Sleep(3 * time.Second) // a browser is busy for a while after it has started
				page.load(chromedp.Reload())
				_, err := chromedp.Call(page.ctx, network.Disable, struct{}{}) // or it would keep a copy of every reply for the debugger
				require.NoError(b, err)
				page.picture()
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(page.countPictures(script), "pictures/s")
			})
		}
	}
}
