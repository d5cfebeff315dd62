package preview_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// keyed shows a number track as the red of its first pixel, and a colour track as its second. A cue turns the first green,
// and a choice makes it blue.
var keyed = sceneOf(func(st *preview.Stage) {
	var level, green uint8
	ink := color.NRGBA{A: 255}
	c := st.Sheet().Clip("a:b%",
		tween.Keys("le:vel", &level).At(0, 0, nil).At(time.Second, 100, nil),
		tween.ColorKeys("ink", &ink),
		tween.Cue("go", func() { green = 255 }),
	)
	st.Play(wait.Sequence(wait.Duration(st.Duration("delay", 0)), c.FromStart()))
	blue := uint8(100 * st.Choice("sky", "night", "day & dusk"))
	st.Draw(func(dst *image.RGBA) error {
		dst.Set(0, 0, color.NRGBA{R: level, G: green, B: blue, A: 255})
		dst.Set(1, 0, ink)
		return nil
	})
})

// sheetWith returns the path of a new file.
func sheetWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "sheet.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o640))
	return path
}

func textAt(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n") // as a checkout on Windows may have it
}

func post(h http.Handler, host, origin, body string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
	r.Host, r.RemoteAddr = host, "127.0.0.1:50000"
	if origin != "" {
		r.Header.Set("Origin", origin)
	}
	h.ServeHTTP(w, r)
	return w
}

func saveFromPage(h http.Handler, body string) *httptest.ResponseRecorder {
	return post(h, "localhost:8080", "http://localhost:8080", body)
}

func postTo(h http.Handler, target, body string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodPost, "http://localhost"+target, strings.NewReader(body)), httptest.NewRecorder()
	r.RemoteAddr = "127.0.0.1:50000"
	r.Header.Set("Origin", "http://localhost")
	h.ServeHTTP(w, r)
	return w
}

// People store these, so none may ever change its meaning.
func TestLinksOfFormatVersions2And3(t *testing.T) {
	h := preview.Editor(sheetWith(t, `{"durations": {"delay": "250ms"}}`), keyed)
	for _, file := range []string{"testdata/links-2.txt", "testdata/links-3.txt"} {
		for _, line := range strings.Split(strings.TrimSpace(textAt(t, file)), "\n") {
			link, want, _ := strings.Cut(line, " ")
			assert.Equal(t, want, pixels(t, h, link), link)
		}
	}
}

func TestSaveMergesIntoTheFileAsItIsNow(t *testing.T) {
	path := sheetWith(t, `{"numbers": {"top": 50}}`)
	h := preview.Editor(path, gauge)
	assert.Equal(t, "{50 0 0 255} {0 0 9 255}", pixels(t, h, "t=1"))
	require.NoError(t, os.WriteFile(path, []byte(`{"numbers": {"top": 50, "theirs": 1}, "colors": {"ink": "#010203"}, "eases": {"rise": "inquad"}}`), 0o600))

	w := saveFromPage(h, `{"number.top": {"value": "60", "base": "50"}, "ease.rise": {"value": null, "base": "InQuad"},
		"duration.bad": {"value": "soon", "base": null}, "track.c:x": {"value": "600:0:0.3,1.3,0.5,1|0:-320:Linear", "base": null}}`)
	require.Equal(t, http.StatusOK, w.Code, w.Body)
	assert.Equal(t, `{
  "format": 1,
  "clips": {
    "c": {
      "x": [
        {"at": "0s", "value": -320},
        {"at": "600ms", "value": 0, "ease": "cubic-bezier(0.3, 1.3, 0.5, 1)"}
      ]
    }
  },
  "colors": {"ink": "#010203ff"},
  "numbers": {
    "theirs": 1,
    "top": 60
  }
}
`, textAt(t, path))
	assert.Equal(t, "{60 0 0 255} {1 2 3 255}", pixels(t, h, "t=1"))
	info, err := os.Stat(path)
	require.NoError(t, err)
	if runtime.GOOS != "windows" {
		assert.EqualValues(t, 0o640, info.Mode().Perm())
	}
}

func TestSaveRefusesAndLeavesTheFileAlone(t *testing.T) {
	const change = `{"number.top": {"value": "60", "base": null}, "number.other": {"value": "1", "base": null}}`
	for want, text := range map[string]string{
		`someone else has changed "number.top"`: `{"numbers": {"top": 7}}`,
		"line 2: a merge marker":                "{\n<<<<<<< HEAD\n}",
		"the file is empty":                     "",
		"read-only":                             "{}",
	} {
		path := sheetWith(t, text)
		if want == "read-only" {
			require.NoError(t, os.Chmod(path, 0o444))
		}
		w := saveFromPage(preview.Editor(path, gauge), change)
		assert.Equal(t, http.StatusConflict, w.Code)
		assert.Contains(t, w.Body.String(), want)
		assert.Equal(t, text, textAt(t, path))
	}
	assert.Equal(t, http.StatusOK, saveFromPage(preview.Editor(sheetWith(t, `{"numbers": {"top": 60}}`)), change).Code, "the same change is no conflict")
	assert.Equal(t, http.StatusBadRequest, saveFromPage(preview.Editor(sheetWith(t, "{}")), "[").Code)
	assert.Equal(t, http.StatusConflict, saveFromPage(preview.Editor(filepath.Join(sheetWith(t, "{}"), "under a file")), change).Code)
}

func TestOnlyThePageItselfCanSave(t *testing.T) {
	const change = `{"number.top": {"value": "60", "base": null}}`
	for _, c := range []struct {
		host, origin string
		saves        bool
	}{
		{"127.0.0.1:8080", "http://127.0.0.1:8080", true},
		{"[::1]:8080", "http://[::1]:8080", true},
		{"localhost", "http://localhost", true},
		{"localhost:8080", "", false},
		{"localhost:8080", "null", false},
		{"localhost:8080", "http://localhost:9090", false},
		{"localhost:8080", "http://other.example", false},
		{"other.example:8080", "http://other.example:8080", false},
		{"localhost.other.example", "http://localhost.other.example", false},
		{"192.0.2.1:8080", "http://192.0.2.1:8080", false},
	} {
		path := filepath.Join(t.TempDir(), "new", "sheet.json")
		w := post(preview.Editor(path, gauge), c.host, c.origin, change)
		_, err := os.Stat(path)
		assert.Equal(t, []bool{c.saves, c.saves}, []bool{w.Code == http.StatusOK, err == nil}, c)
	}
	assert.Equal(t, http.StatusMethodNotAllowed, saveFromPage(preview.Handler(gauge), change).Code)
}

func TestOnlyThisMachineCanSave(t *testing.T) {
	for _, c := range []struct {
		from, header, says string
		saves              bool
	}{
		{"[::1]:50000", "", "", true},
		{"[::ffff:127.0.0.1]:50000", "", "", true},
		{"@", "", "", true},
		{"127.0.0.1:50000", "X-Forwarded-For", "127.0.0.1, ::1", true},
		{"127.0.0.1:50000", "Forwarded", `for="[::1]:4000";proto=http`, true},
		{"192.0.2.1:50000", "", "", false},
		{"192.0.2.1", "", "", false},
		{"[2001:db8::1]:50000", "", "", false},
		{"192.0.2.1:50000", "X-Forwarded-For", "127.0.0.1", false},
		{"127.0.0.1:50000", "X-Forwarded-For", "127.0.0.1, 192.0.2.1", false},
		{"127.0.0.1:50000", "X-Real-IP", "192.0.2.1", false},
		{"@", "Forwarded", "proto=http;For=192.0.2.1", false},
	} {
		path := sheetWith(t, "{}")
		r, w := httptest.NewRequest(http.MethodPost, "http://localhost/", strings.NewReader(`{"number.n": {"value": "6"}}`)), httptest.NewRecorder()
		r.RemoteAddr = c.from
		r.Header.Set("Origin", "http://localhost")
		if c.header != "" {
			r.Header.Set(c.header, c.says)
		}
		preview.Editor(path).ServeHTTP(w, r)
		assert.Equal(t, []bool{c.saves, c.saves}, []bool{w.Code == http.StatusOK, textAt(t, path) != "{}"}, c)
	}
}

func TestSaveKeepsTheFilesLineEnds(t *testing.T) {
	for _, end := range []string{"\n", "\r\n"} {
		path := sheetWith(t, "{"+end+"}"+end)
		require.Equal(t, http.StatusOK, saveFromPage(preview.Editor(path), `{"number.n": {"value": "6"}}`).Code)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, strings.Join([]string{"{", `  "format": 1,`, `  "numbers": {"n": 6}`, "}", ""}, end), string(data))
	}
}

func TestALockThatAKilledEditorLeftDoesNotStopASave(t *testing.T) {
	path := sheetWith(t, "{}")
	lock := filepath.Join(filepath.Dir(path), ".sheet.json.lock")
	require.NoError(t, os.WriteFile(lock, nil, 0o600))
	require.NoError(t, os.Chtimes(lock, time.Time{}, time.Now().Add(-time.Hour)))
	assert.Equal(t, http.StatusOK, saveFromPage(preview.Editor(path), `{"number.n": {"value": "6"}}`).Code)
	assert.NoFileExists(t, lock)
}

func TestWhatFollowsAStateIsSavedAndClashesAsAnyValue(t *testing.T) {
	path := sheetWith(t, `{"then": {"popup/idle": "idle", "popup/close": ""}}`)
	h := preview.Editor(path)
	assert.Contains(t, get(h, "/?get=link&then.popup/idle=&unset=then.a/b").Body.String(), `"values":{"then.a/b":null,"then.popup/idle":""}`)
	assert.Equal(t, http.StatusConflict, saveFromPage(h, `{"then.popup/close": {"value": "open", "base": null}}`).Code)
	w := saveFromPage(h, `{"then.popup/idle": {"value": "", "base": "idle"}, "then.popup/close": {"value": null, "base": ""}, "then.popup/open": {"value": "a: b"}}`)
	require.Equal(t, http.StatusOK, w.Code, w.Body)
	assert.JSONEq(t, `{"format": 1, "then": {"popup/idle": "", "popup/open": "a: b"}}`, textAt(t, path))
}

func TestAnEaseOfTooManyStopsIsRefused(t *testing.T) {
	withStops := func(n int) string { return "linear(" + strings.Repeat("0,", n-1) + "1)" }
	_, err := tween.ParseEase(withStops(10_000))
	require.NoError(t, err)
	_, err = tween.ParseEase(withStops(10_001))
	require.ErrorContains(t, err, "over 10,000 stops")

	huge := withStops(1_000_000)
	_, err = tune.Parse([]byte(`{"eases": {"e": "` + huge + `"}}`))
	require.ErrorContains(t, err, "over 10,000 stops")
	assert.Contains(t, postTo(preview.Handler(), "/?get=link", "ease.e="+huge).Body.String(), "over 10,000 stops")
}

func TestSaveWritesThroughALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a symbolic link needs a privilege there")
	}
	target, link := sheetWith(t, "{}"), filepath.Join(t.TempDir(), "link.json")
	require.NoError(t, os.Symlink(target, link))
	require.Equal(t, http.StatusOK, saveFromPage(preview.Editor(link), `{"number.n": {"value": "6"}}`).Code)
	assert.Contains(t, textAt(t, target), `"n": 6`)
}

// What a reader can see at any instant is what a kill at that instant would leave.
func TestTheFileIsWholeAtEveryInstantOfASave(t *testing.T) {
	path := sheetWith(t, "{}")
	editors := []http.Handler{preview.Editor(path), preview.Editor(path)} // which share only the file, as two programs would
	var savers sync.WaitGroup
	for saver := range 4 {
		savers.Add(1)
		go func() {
			defer savers.Done()
			for i := range 25 {
				assert.Equal(t, http.StatusOK, saveFromPage(editors[saver%2], fmt.Sprintf(`{"number.%d %d": {"value": "1"}}`, saver, i)).Code)
			}
		}()
	}
	done := make(chan struct{})
	go func() { savers.Wait(); close(done) }()
	for saving := true; saving; {
		select {
		case <-done:
			saving = false
		default:
		}
		data, err := sheet.ReadFile(path) // as a game does
		require.NoError(t, err)
		_, err = tune.Parse(data)
		require.NoError(t, err)
		if runtime.GOOS == "windows" {
			time.Sleep(time.Millisecond) // a file that is always open cannot be replaced there
		}
	}
	var file struct{ Numbers map[string]int }
	require.NoError(t, json.Unmarshal([]byte(textAt(t, path)), &file))
	assert.Len(t, file.Numbers, 100, "no save is lost")
	others, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, others, 1)
}

func TestABrokenFileIsReportedAndItsLastValuesStay(t *testing.T) {
	path := sheetWith(t, `{"numbers": {"top": 50}}`)
	h := preview.Editor(path, gauge)
	before := get(h, "/?get=scenes").Body.String()
	require.NoError(t, os.WriteFile(path, []byte(`{"numbers": {"top": 70,}}`), 0o600))
	assert.NotEqual(t, before, get(h, "/?get=scenes").Body.String())
	assert.Contains(t, get(h, "/?get=sheet").Body.String(), "trailing comma")
	assert.Equal(t, "{50 0 0 255} {0 0 9 255}", pixels(t, h, "t=1"))
}

func TestAFileThatHasGoneKeepsItsValuesAndIsNotReplaced(t *testing.T) {
	const change = `{"number.other": {"value": "1"}}`
	path := sheetWith(t, `{"numbers": {"top": 50}}`)
	h := preview.Editor(path, gauge)
	before := get(h, "/?get=scenes").Body.String()
	require.NoError(t, os.Rename(path, path+".away"))

	assert.NotEqual(t, before, get(h, "/?get=scenes").Body.String())
	assert.Contains(t, get(h, "/?get=sheet").Body.String(), `"values":{"number.top":"50"},"missing":true`)
	assert.Equal(t, "{50 0 0 255} {0 0 9 255}", pixels(t, h, "t=1"))
	assert.Contains(t, saveFromPage(h, change).Body.String(), "sheet.json has gone")

	restarted := preview.Editor(path, gauge)
	assert.Contains(t, postTo(restarted, "/?expect=file", change).Body.String(), "sheet.json has gone")
	assert.NoFileExists(t, path)

	require.Equal(t, http.StatusOK, postTo(h, "/?expect=none", change).Code)
	assert.JSONEq(t, `{"format": 1, "numbers": {"other": 1}}`, textAt(t, path))
}

func TestALongDurationIsSavedAsItIs(t *testing.T) {
	path := sheetWith(t, "{}")
	require.Equal(t, http.StatusOK, saveFromPage(preview.Editor(path), `{"duration.day": {"value": "1500000"}}`).Code)
	assert.Contains(t, textAt(t, path), `"day": "25m0s"`)
}

func TestAnEaseIsSavedInItsOwnForm(t *testing.T) {
	path := sheetWith(t, "{}")
	w := saveFromPage(preview.Editor(path), `{"track.c:x": {"value": "0:0|1:1:linear(0,0.25 75%,1)|2:2:steps(4,jump-none)|3:3:OutBack(3)"}}`)
	require.Equal(t, http.StatusOK, w.Code, w.Body)
	assert.Regexp(t, `(?s)"linear\(0, 0.25 75%, 1\)".*"steps\(4, jump-none\)".*"OutBack\(3\)"`, textAt(t, path))
}

func TestAllowNamesEveryMethod(t *testing.T) {
	for want, h := range map[string]http.Handler{"GET, HEAD": preview.Handler(), "GET, HEAD, POST": preview.Editor(sheetWith(t, "{}"))} {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodPut, "/", nil))
		assert.Equal(t, want, w.Header().Get("Allow"))
	}
}

func TestAStrangerLearnsNoPathOrStack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "sheet.json"), 0o777)) // so that reading it fails, with its path
	h := preview.Editor(filepath.Join(dir, "sheet.json"), sceneOf(func(st *preview.Stage) {
		st.Play(wait.Sequence(wait.Frames(3), wait.Do(func() { panic(dir) })))
	}))
	for _, what := range []string{"sheet", "timeline", "frame", "frames&frames=9", "gif", "film", "sound", "survey"} {
		ask := func(host, from string) string {
			r, w := httptest.NewRequest(http.MethodGet, "/?scene=s&t=1&get="+what, nil), httptest.NewRecorder()
			r.Host, r.RemoteAddr = host, from
			h.ServeHTTP(w, r)
			return w.Body.String()
		}
		assert.Contains(t, ask("localhost:8080", "127.0.0.1:50000"), "secret", what)
		assert.NotRegexp(t, `secret|\.go:`, ask("other.example:8080", "127.0.0.1:50000"), what)
		for _, host := range []string{"localhost:8080", "other.example:8080"} {
			assert.NotRegexp(t, `secret|\.go:`, ask(host, "192.0.2.1:50000"), what)
		}
	}
}

func TestTheSurveyFindsWhatAnySceneReads(t *testing.T) {
	other := sceneOf(func(st *preview.Stage) {
		st.Action("hit", func() { st.Duration("after a hit", 0) })
		if st.Choice("enemy", "slime", "bat") == 1 {
			st.Number("wings", 2, 0, 4)
		}
	})
	survey := func(scenes ...preview.Scene) string {
		var reply struct {
			Knobs    []struct{ Key string }
			Complete bool
		}
		require.NoError(t, json.Unmarshal(get(preview.Editor(sheetWith(t, "{}"), scenes...), "/?get=survey").Body.Bytes(), &reply))
		return fmt.Sprint(reply)
	}
	assert.Equal(t, "{[{color.ink} {duration.after a hit} {duration.rise} {ease.rise} {number.top} {number.wings}] true}", survey(gauge, other))
	assert.Equal(t, "{[] false}", survey(preview.Scene{}))
}
