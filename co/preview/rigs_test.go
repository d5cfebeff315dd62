package preview_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
)

var lampRig = &anim.Rig{
	Name:    "lamp",
	Parts:   []anim.Part{{Name: "post", Bounds: image.Rect(0, 0, 4, 9)}, {Name: "bulb", Parent: "post"}},
	Numbers: []anim.Number{{Name: "watts", Max: 60, Jumps: true}},
	Cues:    []string{"click"},
	States: []anim.State{
		{Name: "off"},
		{Name: "on", Keys: anim.Keys{"bulb/x": {{}, {At: time.Second, Value: 100}}, "click": {{}, {At: time.Second / 2}}}},
		{Name: "blink", Keys: anim.Keys{"bulb/alpha": {{Value: 1}, {At: time.Second, Value: 0}}}},
	},
}

// lamp has no script. Its pixel has the scene's frame as red, the bulb's x as green, and the bulb's alpha in percent as blue.
var lamp = sceneOf(func(st *preview.Stage) {
	a := anim.New(st.Group, lampRig, st.Sheet())
	a.OnCue("click", st.Sound("click", nil))
	st.Draw(func(dst *image.RGBA) error {
		for part := range a.Parts(anim.At(0, 3)) {
			frame, percent := math.Round(st.Now().Seconds()*60), math.Round(float64(part.Color.A)/2.55)
			dst.Set(0, 0, color.RGBA{uint8(frame), uint8(math.Round(part.Matrix[2])), uint8(percent), 255})
		}
		return nil
	})
})

func lampPixel(t *testing.T, s preview.Scene, link string) string {
	w := get(preview.Handler(s), "/?get=frame&scene=s&"+link)
	picture, err := png.Decode(w.Body)
	require.NoError(t, err, w.Code)
	c := color.NRGBAModel.Convert(picture.At(0, 0)).(color.NRGBA)
	return fmt.Sprint(c.R, c.G, c.B)
}

// People store these, so none may ever change its meaning.
func TestLinksOfFormatVersion4(t *testing.T) {
	s := lamp
	s.Length = 2 * time.Second
	for _, line := range strings.Split(strings.TrimSpace(textAt(t, "testdata/links-4.txt")), "\n") {
		link, want, _ := strings.Cut(strings.TrimSpace(line), " ")
		assert.Equal(t, want, lampPixel(t, s, link), link)
	}
}

func TestASceneWithNoScriptListsItsRigs(t *testing.T) {
	tl := timelineOf(t, lamp, "then.lamp/on=sway")
	assert.Equal(t, "[{lamp [{post } {bulb post}] [off on blink sway]}]", fmt.Sprint(tl.Rigs))
	assert.Empty(t, tl.Notices)
	assert.Contains(t, fmt.Sprint(tl.Knobs), `{then.lamp/on  sway Then: "sway", // in the state "lamp/on"}`)
	assert.Contains(t, get(preview.Handler(lamp), "/?get=timeline&scene=s").Body.String(), `"name":"watts","holds":"number","rest":0,"jumps":true,"low":0,"high":60}`)
}

func TestASceneLastsUntilItsStatesHaveBeenSeen(t *testing.T) {
	for link, last := range map[string]int{
		"":                                 0,
		"at=1:set+lamp/on":                 120,
		"at=1:set+lamp/on&then.lamp/on=on": 120,
		"at=0:set+lamp/on&then.lamp/on=blink&then.lamp/blink=on": 120,
		"then.lamp/off=off&track.lamp/off:(lasts)=500":           30,
		"rig=lamp&state=on&at=5:set+lamp/blink":                  60,
		"rig=lamp&state=":                                        0,
		"rig=gone&state=on":                                      0,
	} {
		tl := timelineOf(t, lamp, link)
		assert.Empty(t, tl.Error, link)
		assert.Equal(t, last, tl.Last, link)
	}
}

func TestAStateAloneIsHeardAndRecorded(t *testing.T) {
	const link = "rig=lamp&state=on&held=3&at=0.25:set+lamp/on"
	assert.Equal(t, []int{0, 30}, timelineOf(t, lamp, link).Sounds[0].Frames)
	film, err := gif.DecodeAll(get(preview.Handler(lamp), "/?get=gif&scene=s&"+link).Body)
	require.NoError(t, err)
	total := 0
	for _, delay := range film.Delay {
		total += delay
	}
	assert.Equal(t, 100, total)
}

func TestASoloWaitsForItsRigToBeBound(t *testing.T) {
	late := sceneOf(func(st *preview.Stage) {
		st.Play(wait.Sequence(wait.Frames(20), wait.Do(func() { _ = lamp.Setup(st) }), wait.Frames(20)))
	})
	assert.Equal(t, "20 50 100", lampPixel(t, late, "rig=lamp&state=on&t=0.5"))
}

func TestAPlayThatTheSetStateHidesGetsANotice(t *testing.T) {
	const link = "track.lamp/off:post/alpha=0:0:Linear&at=0.5:play+lamp/on"
	assert.Regexp(t, `"lamp/on" is never seen here.*over "off"`, timelineOf(t, lamp, link).Notices)
	assert.Empty(t, timelineOf(t, lamp, link+"&track.lamp/on:post/alpha=0:0:Linear|500:1:Linear|1000:0:Linear").Notices)
}

func TestASoloInsideAClosedPanelIsDrawn(t *testing.T) {
	nested := sceneOf(func(st *preview.Stage) {
		closed := func(name string) *anim.Animator {
			states := []anim.State{{Name: "closed", Keys: anim.Keys{"all/alpha": {{}}}}}
			return anim.New(st.Group, &anim.Rig{Name: name, Parts: []anim.Part{{Name: "all"}}, States: states}, st.Sheet())
		}
		curtain, panel, inner := closed("curtain"), closed("panel"), anim.New(st.Group, lampRig, st.Sheet())
		st.Draw(func(dst *image.RGBA) error {
			for slot := range panel.Parts(anim.At(0, 0)) {
				for part := range inner.Parts(slot) {
					dst.Set(0, 0, color.RGBA{G: uint8(part.Matrix[2]), A: 255})
				}
			}
			for range curtain.Parts(anim.At(0, 0)) {
				dst.Set(0, 0, color.White)
			}
			return nil
		})
	})
	assert.Equal(t, "0 0 0", lampPixel(t, nested, "at=0:set+lamp/on&t=0.5"))
	assert.Equal(t, "0 50 0", lampPixel(t, nested, "rig=lamp&state=on&t=0.5"), "the panel is at rest, and the curtain is still unseen")
}

func TestTheKeysOfAStateStandWhereItPlays(t *testing.T) {
	slowed := sceneOf(func(st *preview.Stage) {
		_ = lamp.Setup(st)
		st.Play(wait.Sequence(wait.Seconds(2), wait.Do(func() { st.SetScale(0.5) })))
	})
	slowed.Length = 4 * time.Second
	var reply struct {
		Plays []struct {
			Clip   string
			First  [][2]float64
			Others [][][2]float64
		}
	}
	require.NoError(t, json.Unmarshal(get(preview.Handler(slowed), "/?get=timeline&scene=s&at=0.5:set+lamp/on&then.lamp/on=on").Body.Bytes(), &reply))
	require.Len(t, reply.Plays, 1)
	assert.Equal(t, "lamp/on", reply.Plays[0].Clip)
	assert.Equal(t, "[[30 0] [90 1000]]", fmt.Sprintf("%.0f", reply.Plays[0].First))
	assert.Regexp(t, `^\[\[90 0\] \[120 500\] .*\[1(79|80) 1000\]\]$`, fmt.Sprintf("%.0f", reply.Plays[0].Others[0]))
}

// notesOf returns the JSON that comes with the first picture of a run.
func notesOf(t *testing.T, run []byte) string {
	require.GreaterOrEqual(t, len(run), 20, string(run))
	return string(run[20+binary.LittleEndian.Uint32(run[12:]):][:binary.LittleEndian.Uint32(run[16:])])
}

func TestAPictureSaysWhereItsPartsAre(t *testing.T) {
	run := get(preview.Handler(lamp), "/?get=frames&frames=30&scene=s&rig=lamp&state=on&number.lamp/bulb/alpha=0").Body.Bytes()
	assert.JSONEq(t, `{"lines": null, "animators": [{"id": 1, "rig": "lamp", "root": [1,0,0,0,1,3], "state": "on", "at": 500, "parts": [
		{"matrix": [1,0,0,0,1,3], "bounds": [0,0,4,9], "seen": true}, {"matrix": [1,0,50,0,1,3], "bounds": [0,0,0,0], "seen": false}]}]}`, notesOf(t, run))
}
