package e2e_test

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// A tab is a page in Chromium. A script error on it fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context
}

// patience is long, since it is spent only by a test that fails, or on a machine that is very busy.
const patience = 90 * time.Second

// openTab starts a Chromium of its own.
func openTab(t testing.TB, url string) *tab {
	path, err := exec.LookPath("chromium")
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	return (&tab{t, ctx}).another(url)
}

// another opens a tab in the same browser.
func (b *tab) another(url string) *tab {
	t := b.t
	ctx, cancel := chromedp.NewContext(b.ctx)
	b = &tab{t, ctx}
	b.do(chromedp.EmulateViewport(1280, 800))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err == nil && m.IsException() {
				t.Errorf("the page threw: %s", m.Text)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-done })
	b.do(chromedp.Navigate(url))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

// load waits for a new document. chromedp alone may return sooner, since it takes the old page's replaceState for the arrival.
func (b *tab) load(navigation chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.read("window.isLeaving = true")
	b.do(navigation)
	hasArrived := chromedp.Evaluate[bool](`!window.isLeaving && document.readyState === "complete"`)
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		arrived, err := chromedp.Run(b.ctx, hasArrived) // which fails between the two documents
		if err == nil && arrived {
			return
		}
		require.True(b.t, time.Now().Before(deadline), "no new page has loaded: %v", err)
	}
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.awaitElement(selector)
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// typeInto replaces the text of a box, and leaves the focus in it.
func (b *tab) typeInto(selector, text string) {
	b.t.Helper()
	b.awaitElement(selector)
	b.read(fmt.Sprintf("(e => { e.focus(); e.select() })(document.querySelector(%q))", selector))
	b.do(chromedp.KeyEvent(text))
}

// enter types into a box, and clicks away.
func (b *tab) enter(selector, text string) {
	b.t.Helper()
	b.typeInto(selector, text)
	b.click("h1")
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (b *tab) mouseDown(x, y float64, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y),
		chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1), chromedp.ButtonModifiers(modifiers...)))
}

func (b *tab) dragTo(x, y float64) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y, chromedp.ButtonLeft, func(p *input.DispatchMouseEventParams) { p.Buttons = 1 }))
}

func (b *tab) mouseUp(x, y float64) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b *tab) drag(x, y, toX, toY float64) {
	b.t.Helper()
	b.mouseDown(x, y)
	b.dragTo((x+toX)/2, (y+toY)/2)
	b.dragTo(toX, toY)
	b.mouseUp(toX, toY)
}

func (b *tab) awaitElement(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q) !== null", selector), "true")
}

func (b *tab) awaitValue(selector, pattern string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.value", selector), pattern)
}

func (b *tab) read(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b.t, err, expression)
	return value
}

// await waits until the expression's value matches the pattern.
func (b *tab) await(expression, pattern string) {
	b.t.Helper()
	want := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); !want.MatchString(b.read(expression)); time.Sleep(25 * time.Millisecond) {
		require.True(b.t, time.Now().Before(deadline), "%s is %q, not %s", expression, b.read(expression), pattern)
	}
}

func (b *tab) awaitText(selector, pattern string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.textContent", selector), pattern)
}

// pointIn returns the place that is a fraction of the way across an element.
func (b *tab) pointIn(selector string, across float64) (x, y float64) {
	b.t.Helper()
	b.awaitElement(selector)
	_, err := fmt.Sscan(b.read(fmt.Sprintf("(r => `${r.x + r.width * %v} ${r.y + r.height / 2}`)(document.querySelector(%q).getBoundingClientRect())",
		across, selector)), &x, &y)
	require.NoError(b.t, err)
	return x, y
}

func (b *tab) screenshot() []byte {
	b.t.Helper()
	file, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	require.NoError(b.t, err)
	return file
}
