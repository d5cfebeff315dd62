package anim_test

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
)

// asepriteExport returns an export whose frames have these names. The frame that was i-th in the atlas lies at x = 16i.
func asepriteExport(hash bool, names []string, tags ...string) string {
	var frames []string
	for i, name := range names {
		fields := fmt.Sprintf(`"frame": {"x": %d, "y": 0, "w": 16, "h": 16}, "rotated": false, "trimmed": false,
			"spriteSourceSize": {"x": 0, "y": 0, "w": 16, "h": 16}, "sourceSize": {"w": 16, "h": 16}, "duration": %d`, 16*i, 100+i)
		if hash {
			frames = append(frames, fmt.Sprintf("%q: {%s}", name, fields))
		} else {
			frames = append(frames, fmt.Sprintf(`{"filename": %q, %s}`, name, fields))
		}
	}
	list := "[" + strings.Join(frames, ",\n") + "]"
	if hash {
		list = "{" + strings.Join(frames, ",\n") + "}"
	}
	return fmt.Sprintf("{\"frames\": %s,\n\"meta\": {\"scale\": \"1\", \"frameTags\": [%s]}}\n", list, strings.Join(tags, ",\n"))
}

func asepriteTag(name string, from, to int, more ...string) string {
	return fmt.Sprintf(`{"name": %q, "from": %d, "to": %d%s}`, name, from, to, strings.Join(append([]string{""}, more...), ", "))
}

func frameNames(format string, from, to int) (names []string) {
	for i := from; i <= to; i++ {
		names = append(names, fmt.Sprintf(format, i))
	}
	return names
}

func parseExport(t *testing.T, text string) *anim.Sprite {
	t.Helper()
	sprite, err := anim.ParseAseprite([]byte(text))
	require.NoError(t, err)
	return sprite
}

func ExampleParseAseprite() {
	sprite, err := anim.ParseAseprite([]byte(`{"frames": {
		"bat 0.aseprite": {"frame": {"x": 0, "y": 0, "w": 16, "h": 12}, "duration": 120},
		"bat 1.aseprite": {"frame": {"x": 16, "y": 0, "w": 16, "h": 12}, "duration": 60},
		"bat 2.aseprite": {"frame": {"x": 32, "y": 0, "w": 16, "h": 12}, "duration": 120}},
		"meta": {"frameTags": [{"name": "fly", "from": 0, "to": 2, "direction": "pingpong"}]}}`))
	fmt.Println(sprite.Tags["fly"], sprite.Cells[1].Source, sprite.Cells[1].Duration, err)
	// Output: [0 1 2 1 0] (16,0)-(32,12) 60ms <nil>
}

func TestAnAsepriteHashAndArrayGiveTheirFramesInOrder(t *testing.T) {
	for _, names := range [][]string{frameNames("hero %d.aseprite", 0, 11), slices.Repeat([]string{"hero.aseprite"}, 12)} {
		for _, hash := range []bool{false, true} {
			sprite := parseExport(t, asepriteExport(hash, names, asepriteTag("walk", 9, 11)))
			require.Len(t, sprite.Cells, 12)
			for i, cell := range sprite.Cells {
				assert.Equal(t, anim.Cell{Source: image.Rect(16*i, 0, 16*i+16, 16), Duration: time.Duration(100+i) * time.Millisecond}, cell)
			}
			assert.Equal(t, map[string][]int{"walk": {9, 10, 11}}, sprite.Tags)
		}
	}
}

func TestAnAsepriteCellIsItsTrimmedPictureWithNoPadding(t *testing.T) {
	for _, frame := range []string{`{"x": 42, "y": 12, "w": 5, "h": 7}`, `{"x": 40, "y": 10, "w": 9, "h": 11}`} {
		sprite := parseExport(t, `{"frames": [{"frame": `+frame+`, "trimmed": true, "duration": 50,
			"spriteSourceSize": {"x": 6, "y": 1, "w": 5, "h": 7}, "sourceSize": {"w": 32, "h": 32}}]}`)
		assert.Equal(t, []anim.Cell{{Source: image.Rect(42, 12, 47, 19), Offset: image.Pt(6, 1), Duration: 50 * time.Millisecond}}, sprite.Cells)
	}
}

func TestAnAsepriteTagIsOneWholePlay(t *testing.T) {
	for _, c := range []struct {
		to                int
		direction, repeat string
		want              []int
	}{
		{3, "forward", `"0"`, []int{1, 2, 3}},
		{2, "forward", `"3"`, []int{1, 2, 1, 2, 1, 2}},
		{2, "reverse", `2`, []int{2, 1, 2, 1}},
		{3, "pingpong", `null`, []int{1, 2, 3, 2, 1}},
		{3, "pingpong", `"1"`, []int{1, 2, 3}},
		{3, "pingpong", `"3"`, []int{1, 2, 3, 2, 1, 2, 3}},
		{3, "pingpong_reverse", `"2"`, []int{3, 2, 1, 2, 3}},
		{1, "pingpong_reverse", `"2"`, []int{1}},
	} {
		tag := asepriteTag("a", 1, c.to, fmt.Sprintf(`"direction": %q, "repeat": %s`, c.direction, c.repeat))
		assert.Equal(t, c.want, parseExport(t, asepriteExport(false, frameNames("s %d.ase", 0, 4), tag)).Tags["a"], tag)
	}
}

func TestAsepriteTagsArePlaced(t *testing.T) {
	tag, fields := asepriteTag, strings.Fields
	for name, c := range map[string]struct {
		frames, tags []string
		want         map[string][]int
	}{
		"the first of one name": {fields("a:0 b:1 a:2"), []string{tag("a", 0, 0), tag("b", 1, 1), tag("a", 2, 2)}, map[string][]int{"a": {0}, "b": {1}}},
		"in a shared atlas": {fields("fly:0 fly:1 :0 :1 idle:0 run:0 run:1"), []string{tag("fly", 0, 1), tag("idle", 0, 0), tag("run", 1, 2)},
			map[string][]int{"fly": {0, 1}, "idle": {4}, "run": {5, 6}}},
		"around another, in a shared atlas": {fields("fly:0 swing:0 hit:0 swing:2"), []string{tag("fly", 0, 0), tag("swing", 0, 2), tag("hit", 1, 1)},
			map[string][]int{"fly": {0}, "swing": {1, 2, 3}, "hit": {2}}},
		"hidden by another, in one sprite": {fields("swing:0 hit:0 hit:1 :3"), []string{tag("swing", 0, 2), tag("hit", 1, 2)},
			map[string][]int{"swing": {0, 1, 2}, "hit": {1, 2}}},
		"split, with the default names": {[]string{"h #high kick 0.ase", "h #high kick 1.ase", "h #kick2.ase", "h #kick.ase"},
			[]string{tag("high kick", 3, 4), tag("kick2", 4, 4), tag("kick", 7, 7)}, map[string][]int{"high kick": {0, 1}, "kick2": {2}, "kick": {3}}},
		"named as its sprite is":  {frameNames("walk %d.ase", 0, 3), []string{tag("walk", 2, 3)}, map[string][]int{"walk": {2, 3}}},
		"named by a number":       {frameNames("die %d.ase", 0, 2), []string{tag("1", 2, 2)}, map[string][]int{"1": {2}}},
		"with frames from 1":      {frameNames("%03d", 1, 3), []string{tag("a", 1, 2)}, map[string][]int{"a": {1, 2}}},
		"with nothing in between": {fields("idle0 run0 run1"), []string{tag("idle", 0, 0), tag("run", 1, 2)}, map[string][]int{"idle": {0}, "run": {1, 2}}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, parseExport(t, asepriteExport(true, c.frames, c.tags...)).Tags)
		})
	}
}

func TestAnAsepriteExportReadsTheSameAfterItIsPassedOn(t *testing.T) {
	clean := asepriteExport(true, frameNames("héro %d.ase", 0, 11), asepriteTag("épée", 1, 10, `"repeat": "2"`))
	var sorted struct {
		Frames map[string]json.RawMessage `json:"frames"`
		Meta   json.RawMessage            `json:"meta"`
	}
	require.NoError(t, json.Unmarshal([]byte(clean), &sorted))
	sortedKeys, err := json.Marshal(sorted)
	require.NoError(t, err)

	for _, text := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), string(sortedKeys)} {
		assert.Equal(t, parseExport(t, clean), parseExport(t, text))
	}
}

func TestAWrongAsepriteFileGetsItsCauseAndRemedy(t *testing.T) {
	const export, place = ".*Export Sprite Sheet", `.*\{tag\}:\{tagframe\}`
	two, walk := frameNames("hero %d.ase", 0, 1), asepriteTag("walk", 0, 1)
	good := asepriteExport(false, two, walk)
	changed := func(old, text string) string { return strings.Replace(good, old, text, 1) }
	for _, c := range []struct{ text, want string }{
		{"\x10\x02\x00\x00\xe0\xa5\x02\x00", "binary .aseprite" + export},
		{"\x89PNG\r\n", "picture" + export},
		{"\xff\xfe{\x00}\x00", "not UTF-8"},
		{strings.Repeat(" ", 16<<20+1), "over 16 MB"},
		{"", "line 1 is not valid JSON" + export},
		{changed(`"meta"`, "meta"), "line 5 is not valid JSON" + export},
		{"[]", "not Aseprite's JSON" + export},
		{`{"clips": {}}`, "no frames" + export},
		{`{"frames": 3}`, "no frames" + export},
		{`{"frames": [3]}`, "frame 0 is not as" + export},
		{`{"frames": [` + strings.Repeat("{},", 1<<16) + `{}]}`, "over 65,536 frames"},
		{changed("hero 1", strings.Repeat("o", 1000)), "frame 1 has a name of over"},
		{changed("false", "true"), `frame 0, "hero 0.ase", is rotated` + export},
		{changed("101", "0"), "frame 1.*no duration" + export},
		{changed(`"w": 16`, `"w": -16`), "no place in the atlas" + export},
		{changed(`Size": {"x": 0`, `Size": {"x": 70000`), "no place on the canvas" + export},
		{changed(`"to": 1`, `"to": 2`), `"walk" cannot be placed.*ends at frame 2` + place},
		{changed(`"to": 1`, `"to": -1`), "from frame 0 to -1" + place},
		{changed(`"to": 1`, `"to": 1, "direction": "up"`), `direction "up"`},
		{changed(`"to": 1`, `"to": 1, "repeat": "1.5"`), `repeat "1.5"`},
		{changed(`"sourceSize": {"w": 16`, `"sourceSize": {"w": 32`), "cannot be placed" + place},
		{asepriteExport(false, two, slices.Repeat([]string{walk}, 10_001)...), "over 10,000 tags"},
		{asepriteExport(false, frameNames("%d", 0, 19), asepriteTag("a", 0, 19, `"repeat": "60000"`)), "over a million cells"},
		{asepriteExport(false, append(frameNames("bat %d.ase", 0, 1), two...), walk), `frame 2, "hero 0.ase"` + place},
		{asepriteExport(false, []string{"gem1.ase", "gem2.ase"}, walk), `frame 1, "gem2.ase"` + place},
		{asepriteExport(false, []string{"hero 0.ase", "hero 2.ase"}, walk), `frame 1, "hero 2.ase"` + place},
		{asepriteExport(false, strings.Fields("walk:0 walk:1 walk:0 walk:1"), walk), `frame 2, "walk:0"` + place},
	} {
		sprite, err := anim.ParseAseprite([]byte(c.text))
		assert.Nil(t, sprite)
		if assert.Error(t, err, c.want) {
			assert.Regexp(t, `^anim\.ParseAseprite: .*`+c.want, err.Error())
		}
	}
}

func FuzzParseAseprite(f *testing.F) {
	f.Add(asepriteExport(true, frameNames("s %d.ase", 0, 2), asepriteTag("a", 0, 2, `"direction": "pingpong", "repeat": "3"`)))
	f.Add(asepriteExport(false, strings.Fields("a:0 b:0 b:1"), asepriteTag("a", 0, 0), asepriteTag("b", 0, 1, `"direction": "reverse"`)))
	f.Fuzz(func(t *testing.T, text string) {
		sprite, err := anim.ParseAseprite([]byte(text))
		if err != nil {
			return
		}
		for _, cell := range sprite.Cells {
			require.False(t, cell.Source.Empty())
			require.Positive(t, cell.Duration)
		}
		for _, cells := range sprite.Tags {
			require.GreaterOrEqual(t, slices.Min(cells), 0)
			require.Less(t, slices.Max(cells), len(sprite.Cells))
		}
	})
}
