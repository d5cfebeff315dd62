package preview_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// Call Check from a test of the game, on the file and the scenes that its Editor has.
func ExampleCheck() {
	dir, err := os.MkdirTemp("", "sheet")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "sheet.json")
	if err := os.WriteFile(path, []byte(`{"durations": {"slide": "300ms"}}`), 0o666); err != nil {
		panic(err)
	}

	scene := preview.Scene{Name: "Menu", Size: image.Pt(320, 80), Setup: func(st *preview.Stage) error {
		st.Play(wait.Duration(st.Duration("menu/slide", time.Second))) // which was once "slide"
		return nil
	}}
	fmt.Println(strings.ReplaceAll(preview.Check(path, scene).Error(), path, "sheet.json"))
	// Output:
	// preview.Check: no scene uses these values in sheet.json: move or remove them in the Editor, or add a scene that reads them:
	// 	duration "slide"
}

var errUnlucky = errors.New("unlucky")

// fragile fails in the place that the sheet's number "fails" picks, before it has read the number "later".
var fragile = sceneOf(func(st *preview.Stage) {
	failAt := func(place float64) {
		if st.Number("fails", 0, 0, 9) == place {
			panic(errUnlucky)
		}
	}
	failAt(1)
	hits := 0
	hit := func() {
		if hits++; hits > 1 {
			panic("two hits at once")
		}
	}
	st.Action("jab", hit)
	st.Action("kick", func() { hit(); failAt(2); st.Number("later", 0, 0, 1) })
	if st.Choice("enemy", "slime", "bat") == 1 {
		failAt(3)
	}
	st.Play(wait.Frames(5))
})

func TestCheckNamesEachWayInWhichASceneFails(t *testing.T) {
	for place, want := range []string{"", `"s" fails: `, `"s" fails with the action "kick": `, `"s" fails with "bat" as its enemy: `} {
		err := preview.Check(sheetWith(t, fmt.Sprintf(`{"numbers": {"fails": %d, "later": 1}}`, place)), fragile)
		if want == "" {
			require.NoError(t, err)
			continue
		}
		require.ErrorContains(t, err, want)
		assert.ErrorIs(t, err, errUnlucky)
		assert.NotContains(t, err.Error(), "no scene uses")
	}
}

func TestCheckNamesTheValuesThatNoSceneUses(t *testing.T) {
	const text = `{"numbers": {"top": 1, "rise": 2}, "then": {"popup/open": ""},
		"clips": {"a:b%": {"ink": [{"at": "0s", "value": 1}], "go": [], "(lasts)": [{"at": "2s"}]}, "old": {"x": []}}}`
	path := sheetWith(t, text)
	err := preview.Check(path, gauge, keyed)
	require.Error(t, err)
	assert.Equal(t, []string{`number "rise"`, `then "popup/open"`, `track "ink" of "a:b%", which takes color keys and has number keys`, `track "x" of "old"`},
		strings.Split(err.Error(), "\n\t")[1:])
	assert.Equal(t, text, textAt(t, path))
}

func TestCheckRefusesAFileThatIsMissingOrWrong(t *testing.T) {
	require.ErrorContains(t, preview.Check(filepath.Join(t.TempDir(), "sheet.json"), gauge), "there is no file")
	require.ErrorContains(t, preview.Check("", gauge), "there is no file")
	require.ErrorContains(t, preview.Check(sheetWith(t, "{\n<<<<<<< HEAD\n}"), gauge), "line 2")
}

func TestTheSurveyPlaysTheOpenSceneWithTheViewersInputs(t *testing.T) {
	var reply struct {
		Failures []struct{ Scene, How string }
		Complete bool
	}
	require.NoError(t, json.Unmarshal(get(preview.Handler(fragile), "/?get=survey&scene=s&at=0:jab&at=0:jab").Body.Bytes(), &reply))
	assert.Equal(t, "{[{s with your inputs and settings}] false}", fmt.Sprint(reply))
}

func TestTheTimelineSaysWhichClipsAreNested(t *testing.T) {
	h := preview.Handler(sceneOf(func(st *preview.Stage) {
		item := st.Sheet().Clip("item", tween.Lasts(time.Second))
		st.Sheet().Clip("menu", tween.Nest(0, item), tween.Nest(time.Second, tween.NewClip(tween.Nest(time.Second/2, item))))
	}))
	assert.Contains(t, get(h, "/?get=timeline&scene=s").Body.String(), `"nested":[{"clip":"item","at":0},{"clip":"item","at":1500}]`)
}
