package e2e_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/examples/cards"
	"github.com/coframe/coframe/internal/child"
)

const (
	attackClip = `[data-id="clip hero/attack"] `
	hitCue     = `[data-id="track.hero/attack:hit"] .key`
	soundCue   = `[data-id="track.hero/attack:sound"] .key`
)

// startCardsEditor returns its address, and the path of the copy of the game's sheet that it edits.
func startCardsEditor(t *testing.T) (url, path string) {
	path = sheetWith(t, textAt(t, cards.SheetPath()))
	editor := child.Start(t, child.Build(t, "../examples/cards/editor"), "-port", "0", "-sheet", path)
	return strings.TrimPrefix(editor.Await("http://127.0.0.1:"), "Open ") + "?scene=Attack", path
}

// playAttack plays a Strike in the game itself, and returns the frames of its slash and of its hit.
func playAttack(t *testing.T, sheetPath string) (slash, hit int) {
	dir, frame, played := t.TempDir(), 0, map[string]int{}
	writeText(t, filepath.Join(dir, "save.json"), `{"Turn": 1, "Energy": 3, "Hand": ["Strike", "Guard"]}`)
	game, err := cards.Open(cards.Options{Dir: dir, Sheet: sheetPath, Speaker: func(name string, _ []byte) func() {
		return func() { played[name] = frame }
	}})
	require.NoError(t, err)
	game.Press("1")
	for frame = 1; frame <= 60; frame++ {
		require.NoError(t, game.Tick())
	}
	require.NoError(t, game.Close())
	return played["slash"], played["thud"]
}

// loudestX returns where on the screen the waveform of a sound is tallest.
func (b *tab) loudestX(sound string) (x float64) {
	b.t.Helper()
	row := fmt.Sprintf(`[data-id="sound %s"] `, sound)
	b.awaitText(row+"output", "ms$")
	_, err := fmt.Sscan(b.read(fmt.Sprintf(`((canvas) => {
		const inkAt = (x) => canvas.getContext("2d").getImageData(x, 0, 1, canvas.height).data.reduce((sum, v, i) => sum + (i %% 4 === 3 ? v : 0), 0);
		const inks = Array.from({ length: canvas.width }, (_, x) => inkAt(x));
		inks.fill(0, 0, inks.findIndex((ink) => ink > 0) + 2); // the line that marks its start
		return canvas.getBoundingClientRect().left + inks.indexOf(Math.max(...inks));
	})(document.querySelector(%q))`, row+"canvas")), &x)
	require.NoError(b.t, err)
	return x
}

func TestAnAttackIsSlowedAndTimedToItsSound(t *testing.T) {
	url, path := startCardsEditor(t)
	_, hitBefore := playAttack(t, path)
	b := openTab(t, url)
	b.do(chromedp.EmulateViewport(1280, 940))
	second := b.another(url)
	second.awaitText(attackClip+"output", "^680 ms$")

	b.toFront().enter("#filter", "attack")
	b.click(attackClip + ".name")
	b.enter(`[aria-label="Stretch"]`, "150")
	b.awaitText(attackClip+"output", "^1020 ms$")
	b.awaitReply()
	hit, _ := b.pointIn(hitCue, 0.5)
	assert.InDelta(t, b.xOf(27), hit, 1)
	end, _ := b.pointIn(attackClip+".extent", 1)
	assert.InDelta(t, b.xOf(66), end, 1, "the last key is as late as the hit-stop makes it")

	t.Log("the sound's cue is dragged until the peak of its waveform is at the hit")
	b.click(soundCue)
	b.awaitText("#selected", "^Cue: sound$")
	x, y := b.pointIn(soundCue, 0.5)
	b.drag(x, y, x+hit-b.loudestX("slash"), y)
	oneFrame := b.xOf(1) - b.xOf(0)
	assert.InDelta(t, hit, b.loudestX("slash"), 1.5*oneFrame)
	b.loudestX("thud")
	b.scrubTo(27)
	b.click(attackClip + ".name")
	b.keepPicture("attack.png")

	second.toFront().awaitText(attackClip+"output", "^1020 ms$")
	second.awaitText("#file", "6 unsaved changes")
	b.toFront().press("s", chromedp.ModifierCtrl)
	second.toFront().awaitText("#file", "all saved")
	second.awaitReply()
	assert.NotContains(t, second.read(`document.querySelector("#notices").textContent`), "Someone else")

	slash, hitAfter := playAttack(t, path)
	assert.Equal(t, []int{18, 27}, []int{hitBefore, hitAfter})
	assert.InDelta(t, 7, hitAfter-slash, 2, "the slash is loudest about 120 ms after its start")
}

func TestAChoiceIsInTheLinkAndNotInTheSheet(t *testing.T) {
	url, _ := startCardsEditor(t)
	b := openTab(t, url+"&t=0.3")
	before := b.picture()
	b.do(chromedp.SetValue(chromedp.CSS(`#choices [aria-label="target"]`), "Bat"))
	b.await(`document.querySelector("#undo").disabled`, "false")
	assert.False(t, assert.ObjectsAreEqual(before, b.picture()))
	assert.Contains(t, b.copiedLink(), "choice.target=Bat")
	b.awaitText("#file", "all saved")
}
