package e2e_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// beep returns a WAV file of half a second.
func beep(t *testing.T) []byte {
	const rate = 8000
	samples := bytes.Repeat([]byte{28, 28, 28, 28, 228, 228, 228, 228}, rate/2/8)
	var file bytes.Buffer
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + len(samples)), []byte("WAVEfmt "), uint32(16), []uint16{1, 1}, []uint32{rate, rate}, []uint16{1, 8},
		[]byte("data"), uint32(len(samples)), samples,
	} {
		require.NoError(t, binary.Write(&file, binary.LittleEndian, field))
	}
	return file.Bytes()
}

// listenToSounds notes, for each sound that is begun, the frame of the scene at which its start is due.
const listenToSounds = `window.heard = [], window.flashes = 0, (() => {
	const { start } = AudioBufferSourceNode.prototype, { animate } = Element.prototype;
	AudioBufferSourceNode.prototype.start = function (when, offset) {
		const seconds = Math.max(when - this.context.currentTime, 0) + this.context.outputLatency - offset;
		queueMicrotask(() => queueMicrotask(() => heard.push(Number(document.querySelector("#scrubber").ariaValueNow) + 60 * seconds)));
		start.call(this, when, offset);
	};
	Element.prototype.animate = function (...how) {
		flashes += this.matches(".key");
		return animate.apply(this, how);
	};
})()`

// awaitWave waits until a sound's row shows it as loud, or not, at each of some frames.
func (b *tab) awaitWave(sound string, isLoud map[int]bool) {
	b.t.Helper()
	for frame, want := range isLoud {
		b.await(fmt.Sprintf(`((canvas) => canvas.getContext("2d").getImageData((%s)(%d) - canvas.getBoundingClientRect().left, 8, 1, 1).data[3] > 0)
			(document.querySelector('[data-id="sound %s"] canvas'))`, xOfFrame, frame, sound), strconv.FormatBool(want))
	}
}

func TestSoundsAreSeenAndHeard(t *testing.T) {
	file := beep(t)
	b, _ := show(t, "", strip("Chime", 2*time.Second, func(st *preview.Stage) *float64 {
		st.Sound("damaged", []byte("no sound"))()
		st.Play(st.Sheet().Clip("chime", tween.Cue("ring", st.Sound("beep", file), time.Second)).FromStart())
		return new(float64)
	}))
	b.awaitText("#notices", `^The sound "damaged" cannot be decoded[^"]*$`)
	b.awaitText(`[data-id="sound beep"] output`, "^500 ms$")
	b.awaitWave("beep", map[int]bool{55: false, 75: true, 95: false})

	b.read(listenToSounds)
	b.click("#loop")
	b.click("#mute")
	b.press(" ")
	b.awaitFrame(120)
	b.awaitText("#play", "Play")
	assert.Equal(t, "0 1", b.read("`${heard.length} ${flashes}`"))

	t.Log("from the middle of a sound, the rest of it is heard")
	b.click("#mute")
	b.scrubTo(65)
	b.press(" ")
	b.await("heard.length > 0", "true")
	b.press(kb.Home + " ")
	b.awaitFrame(120)
	b.await("heard.length > 1 && heard.every((frame) => Math.abs(frame - 60) < 12) || heard", "^true$")
}

// The files are 0.2 s of silence and 0.3 s of a tone, made by: sox -n -r 22050 -c 1 FILE synth 0.3 sine 440 vol 0.7 pad 0.2
func TestOggAndMP3FilesHaveWaveforms(t *testing.T) {
	files := map[string]string{"ogg": textAt(t, "testdata/beep.ogg"), "mp3": textAt(t, "testdata/beep.mp3")}
	b, _ := show(t, "", strip("Beeps", time.Second, func(st *preview.Stage) *float64 {
		for name, file := range files {
			st.Sound(name, []byte(file))()
		}
		return new(float64)
	}))
	for name := range files {
		b.awaitText(`[data-id="sound `+name+`"] output`, `^0 of [45]\d\d ms$`) // a codec pads or trims a block
		b.awaitWave(name, map[int]bool{6: false, 22: true, 40: false})
	}
}

func TestACueFlashesWhereverItIsCalled(t *testing.T) {
	b, _ := show(t, "", strip("Steps", 2*time.Second, func(st *preview.Stage) *float64 {
		step := st.Sheet().Clip("step", tween.Cue("foot", func() {}, 200*time.Millisecond), tween.Lasts(400*time.Millisecond))
		st.Play(wait.Sequence(wait.Timeout(nil, 100*time.Millisecond, step.FromStart()), wait.Repeat(2, step.FromStart()), step.Backward()))
		return new(float64)
	}))
	b.awaitElement(".key")
	b.read(listenToSounds)
	var flashes []string
	for _, frame := range []int{17, 18, 41, 42, 110} {
		b.scrubTo(frame)
		flashes = append(flashes, b.read("flashes"))
	}
	assert.Equal(t, []string{"0", "1", "1", "2", "2"}, flashes)
}
