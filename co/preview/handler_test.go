package preview_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func sceneOf(setup func(*preview.Stage)) preview.Scene {
	return preview.Scene{Name: "s", Size: image.Pt(2, 1), Setup: func(st *preview.Stage) error { setup(st); return nil }}
}

// gauge shows a tween as the red of its first pixel, and has a knob of each kind.
var gauge = sceneOf(func(st *preview.Stage) {
	var level float64
	rise := st.Play(wait.Sequence(
		tween.To(&level, st.Number("top", 120, 0, 200), st.Duration("rise", time.Second), st.Ease("rise", nil)),
		wait.Frames(6),
	)).Named("rise")
	st.Watch("level", &level)
	st.Action("drop: <now>", func() {
		rise.Stop()
		st.Play(tween.To(&level, 0, time.Second, nil))
	})
	st.Draw(func(dst *image.RGBA) error {
		dst.Set(0, 0, color.NRGBA{R: uint8(math.Round(level)), A: 255})
		dst.Set(1, 0, st.Color("ink", color.NRGBA{B: 9, A: 255}))
		return nil
	})
})

func get(h http.Handler, target string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	r := httptest.NewRequest(http.MethodGet, target, nil)
	r.Host, r.RemoteAddr = "localhost", "127.0.0.1:50000"
	h.ServeHTTP(w, r)
	return w
}

func pixels(t *testing.T, h http.Handler, link string) string {
	w := get(h, "/?get=frame&scene=s&"+link)
	picture, err := png.Decode(w.Body)
	if !assert.NoError(t, err, w.Code) {
		return ""
	}
	return fmt.Sprint(picture.At(0, 0), picture.At(1, 0))
}

type event struct {
	Name, Text string
	Frame      int
}

type timeline struct {
	Failures []event
	Rigs     []struct {
		Name   string
		Parts  []struct{ Name, Parent string }
		States []string
	}
	Last, FailedAt int
	Activity       struct {
		From, To int
		Inputs   []event
		Bars     []struct {
			Groups           []string
			Task             uint64
			Name             string
			Parent, From, To int
			End              string
			Spans            [][3]int
		}
		Waits []string
	}
	Curves []struct {
		Name    string
		Samples []*float64
	}
	Knobs  []struct{ Key, Default, Value, Go string }
	Sounds []struct {
		Name   string
		Frames []int
	}
	Choices []struct {
		Name    string
		Options []string
	}
	Actions, Notices []string
	Error            string
}

func timelineOf(t *testing.T, s preview.Scene, link string) timeline {
	return timelineFrom(t, preview.Handler(s), link)
}

func timelineFrom(t *testing.T, h http.Handler, link string) (tl timeline) {
	w := get(h, "/?get=timeline&scene=s&"+link)
	require.NoError(t, json.Unmarshal(w.Body.Bytes(), &tl), w.Body.String())
	return tl
}

// People store these, so none may ever change its meaning.
func TestLinksOfFormatVersion1(t *testing.T) {
	h := preview.Handler(gauge)
	for link, want := range map[string]string{
		"":                                  "{0 0 0 255} {0 0 9 255}",
		"t=0.5":                             "{60 0 0 255} {0 0 9 255}",
		"t=0.017":                           "{2 0 0 255} {0 0 9 255}",
		"t=-3":                              "{0 0 0 255} {0 0 9 255}",
		"t=1e99":                            "{120 0 0 255} {0 0 9 255}",
		"t=0.5&number.top=20":               "{10 0 0 255} {0 0 9 255}",
		"t=0.5&number.top=9999":             "{100 0 0 255} {0 0 9 255}",
		"t=0.5&duration.rise=2000":          "{30 0 0 255} {0 0 9 255}",
		"t=0&duration.rise=-1e300":          "{120 0 0 255} {0 0 9 255}",
		"t=0.5&ease.rise=InQuad":            "{30 0 0 255} {0 0 9 255}",
		"t=0.5&ease.rise=0.25,0.1,0.25,1":   "{96 0 0 255} {0 0 9 255}",
		"color.ink=ff00ff80":                "{0 0 0 255} {255 0 255 128}",
		"t=1&at=0.5%3Adrop%3A+%3Cnow%3E":    "{30 0 0 255} {0 0 9 255}",
		"t=0.5&number.gone=1&at=0:gone&x=y": "{60 0 0 255} {0 0 9 255}",
	} {
		assert.Equal(t, want, pixels(t, h, link), link)
	}
}

func TestTimeline(t *testing.T) {
	tl := timelineOf(t, gauge, "")
	assert.Equal(t, 66, tl.Last)
	assert.Equal(t, []string{"rise: 0-60 tween.To(120, 1s), 60-66 Frames(6), done"}, tl.bars())
	assert.Equal(t, 60.0, *tl.Curves[0].Samples[30])
	assert.Equal(t, []string{"drop: <now>"}, tl.Actions)
	assert.Empty(t, tl.Notices)

	tl = timelineOf(t, gauge, "at="+url.QueryEscape("2:drop: <now>")+"&number.top=300&duration.rise=250&ease.rise=-1,2,0.5,1&color.ink=01020304")
	assert.Equal(t, 180, tl.Last, "an action makes the scene longer")
	assert.Equal(t, `[{number.top 120 200 st.Number("top", 200, 0, 200)} `+
		`{duration.rise 1000 250 st.Duration("rise", 250*time.Millisecond)} `+
		`{ease.rise Linear 0,2,0.5,1 st.Ease("rise", tween.CubicBezier(0, 2, 0.5, 1))} `+
		`{color.ink 000009ff 01020304 st.Color("ink", color.NRGBA{R: 1, G: 2, B: 3, A: 4})}]`, fmt.Sprint(tl.Knobs))
	assert.Regexp(t, `"rise" is -1.*"top" is 300.*taken as 200`, tl.Notices)

	tl = timelineOf(t, gauge, "number.gone=1&future.kind=x&ease.rise=Wobble&at=0:gone&at=9999:late")
	assert.Regexp(t, `unknown ease "Wobble".*"late".*after the end.*unknown action "gone".*"future.kind".*unknown knob "number.gone"`, tl.Notices)
	assert.Empty(t, tl.Error)
}

func TestTimelineOfAnOddScene(t *testing.T) {
	tl := timelineOf(t, sceneOf(func(st *preview.Stage) {
		nan := math.NaN()
		st.Watch("nan", &nan)
		for range 3000 {
			st.Play(wait.Frame())
		}
	}), "")
	assert.Equal(t, []*float64{nil, nil}, tl.Curves[0].Samples)
	assert.Len(t, tl.Activity.Bars, 2000)
	assert.Regexp(t, "never calls Draw.*left out", tl.Notices)
}

func TestAFailingSceneShowsItsErrorAndCleansUp(t *testing.T) {
	boom := func() { panic("boom") }
	for name, setup := range map[string]func(*preview.Stage){
		"Setup":      func(*preview.Stage) { boom() },
		"first step": func(st *preview.Stage) { st.Play(wait.Do(boom)) },
		"task":       func(st *preview.Stage) { st.Play(wait.Sequence(wait.Frames(3), wait.Do(boom))) },
		"action":     func(st *preview.Stage) { st.Action("a", boom) },
		"Draw":       func(st *preview.Stage) { st.Draw(func(*image.RGBA) error { boom(); return nil }) },
		"Cleanup":    func(st *preview.Stage) { st.Cleanup(boom) },
	} {
		t.Run(name, func(t *testing.T) {
			var log string
			s := sceneOf(func(st *preview.Stage) {
				log += "setup "
				st.Cleanup(func() { log += "first;" })
				st.Cleanup(func() { log += "second " })
				st.Start(func(yield func(wait.Instruction) bool) {
					defer func() { log += "task " }()
					yield(wait.Seconds(1))
				})
				setup(st)
			})
			stack := `(?s)scene "s".*panic: boom.*handler_test.go`
			assert.Regexp(t, stack, timelineOf(t, s, "at=0.1:a").Error)
			for _, what := range []string{"frame", "gif"} {
				w := get(preview.Handler(s), "/?scene=s&t=0.5&at=0.1:a&get="+what)
				assert.Equal(t, http.StatusUnprocessableEntity, w.Code)
				assert.Regexp(t, stack, w.Body.String())
			}
			assert.Regexp(t, `^(setup task second first;)+$`, log)
		})
	}
}

func TestLimits(t *testing.T) {
	endless := func(st *preview.Stage) error { st.Play(wait.Forever()); return nil }
	one := image.Pt(1, 1)
	for want, s := range map[string]preview.Scene{
		"no Setup":         {Size: one},
		"Size is 0×0":      {Setup: endless},
		"Size is 1×4097":   {Size: image.Pt(1, 4097), Setup: endless},
		"Length is 10m1s":  {Size: one, Setup: endless, Length: 601 * time.Second},
		"Length is -1ns":   {Size: one, Setup: endless, Length: -1},
		"set Scene.Length": {Size: one, Setup: endless},
		"in Setup: no art": {Size: one, Setup: func(*preview.Stage) error { return errors.New("no art") }},
		"Stage.Watch":      sceneOf(func(st *preview.Stage) { st.Watch("w", nil) }),
		"Stage.Choice":     sceneOf(func(st *preview.Stage) { st.Choice("c") }),
		"Stage.Number":     sceneOf(func(st *preview.Stage) { st.Number("n", 0, 1, 0) }),
	} {
		s.Name = "s"
		assert.Contains(t, timelineOf(t, s, "").Error, want)
		assert.ErrorContains(t, preview.WriteGIF(httptest.NewRecorder(), s), want)
	}
	huge := preview.Scene{Size: image.Pt(4096, 4096), Length: 3 * time.Second, Setup: endless}
	assert.ErrorContains(t, preview.WriteGIF(httptest.NewRecorder(), huge), "would need 1.5 GB")
}

func TestMalformedRequests(t *testing.T) {
	h := preview.Handler(gauge)
	for _, query := range []string{
		"t=soon", "t=NaN", "at=1", "at=x:a", "number.top=", "duration.rise=1s", "color.ink=red", "ease.rise=1,2",
		"ease.rise=0,Inf,1,1", "ease.rise=", "%zz",
	} {
		w := get(h, "/?get=frame&scene=s&"+query)
		assert.Equal(t, http.StatusBadRequest, w.Code, query)
		assert.Contains(t, w.Body.String(), "malformed", query)
	}
	assert.Equal(t, http.StatusBadRequest, get(h, "/?get=../handler.go").Code)
	w := get(h, "/?get=frame&scene=%3Cb%3E")
	assert.Equal(t, http.StatusNotFound, w.Code)
	assert.Contains(t, w.Header().Get("Content-Type"), "text/plain")

	w = httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/", nil))
	assert.Equal(t, http.StatusMethodNotAllowed, w.Code)
}

func TestAQueryMayGoOnInTheBody(t *testing.T) {
	w := postTo(preview.Handler(gauge), "/?get=timeline", "scene=s&number.top=20&x="+strings.Repeat("y", 2<<20))
	assert.Contains(t, w.Body.String(), `"default":"120","value":"20"`)
}

func TestTheProgramReadsALinkForThePage(t *testing.T) {
	read := func(link string) string { return get(preview.Handler(), "/?get=link&"+link).Body.String() }
	assert.JSONEq(t, `{"frame": 30, "values": {"color.ink": "22cc88ff", "ease.e": "OutBack", "number.n": null},
		"actions": [{"frame": 60, "action": "a:b"}], "choices": {"c": "d"},
		"notices": ["The link sets the unknown knob \"future.x\". It is ignored."]}`,
		read("t=0.5&color.ink=22CC88&ease.e=easeOutBack&unset=number.n&at=1:a:b&choice.c=d&future.x=1"))
	assert.Contains(t, read("duration.d=1500000"), `"duration.d":"600000"`, "as versions 1 and 2 have it")
	assert.Contains(t, read("duration.d=1500000&v=3"), `"duration.d":"1500000"`)
}

func TestTheOutlineOfAnEaseFollowsIt(t *testing.T) {
	texts := []string{"easeOutElastic", "steps(3, jump-none)", "linear(0, 0.25 75%, 1)", "ease-in-out", "InOutCirc", "wobble"}
	var replies []struct {
		Text, Error string
		Outline     [][2]float64
	}
	require.NoError(t, json.Unmarshal(get(preview.Handler(), "/?get=eases&"+url.Values{"text": texts}.Encode()).Body.Bytes(), &replies))
	require.Len(t, replies, len(texts))
	assert.Equal(t, []string{"OutElastic", "steps(3,jump-none)"}, []string{replies[0].Text, replies[1].Text})
	assert.NotEmpty(t, replies[5].Error)
	for i, reply := range replies[:5] {
		ease, err := tween.ParseEase(texts[i])
		require.NoError(t, err)
		for j, b := range reply.Outline[1:] {
			if a := reply.Outline[j]; b[0]-a[0] > 1e-8 {
				assert.InDelta(t, ease(0.2*a[0]+0.8*b[0]), 0.2*a[1]+0.8*b[1], 1e-3, "%s at %v", texts[i], a[0])
			}
		}
	}
}

func TestNoReplyIsCacheable(t *testing.T) {
	for _, what := range []string{"", "main.js", "scenes", "eases", "sheet", "link", "survey", "steady", "sound", "timeline", "frame", "frames", "gif", "film", "nothing"} {
		assert.Equal(t, "no-store", get(preview.Handler(gauge), "/?scene=s&get="+what).Header().Get("Cache-Control"), what)
	}
}

func TestThePageWorksUnderAnyPath(t *testing.T) {
	h := preview.Handler(gauge, gauge, preview.Scene{})
	for _, mounted := range []http.Handler{h, http.StripPrefix("/tools/anim", h)} {
		for _, path := range []string{"/tools/anim", "/tools/anim/"} {
			files := regexp.MustCompile(`(?:src|href)="(\?[^"]*)"`).FindAllStringSubmatch(get(mounted, path).Body.String(), -1)
			require.NotEmpty(t, files)
			for _, file := range files {
				assert.Regexp(t, "text/(css|javascript)", get(mounted, path+file[1]).Header().Get("Content-Type"))
			}
			assert.Contains(t, get(mounted, path+"?get=scenes").Body.String(), `["s","s 2","Scene"]`)
		}
	}
}

func TestNamesStayTextInHeaders(t *testing.T) {
	s := gauge
	s.Name = "菜单\r\nX: \"<b>"
	w := get(preview.Handler(s), "/?get=gif&scene="+url.QueryEscape(s.Name))
	assert.Equal(t, "attachment; filename*=utf-8''%E8%8F%9C%E5%8D%95%0D%0AX%3A%20%22%3Cb%3E.gif", w.Header().Get("Content-Disposition"))
}

func TestTabsTakeTurnsAndDoNotDisturbEachOther(t *testing.T) {
	open := 0 // with no lock, so the race detector watches too
	h := preview.Handler(sceneOf(func(st *preview.Stage) {
		open++
		st.Cleanup(func() { open-- })
		assert.Equal(t, 1, open)
		assert.NoError(t, gauge.Setup(st))
	}))
	var tabs sync.WaitGroup
	for tab := range 8 {
		tabs.Add(1)
		go func() {
			defer tabs.Done()
			for range 20 {
				assert.Equal(t, fmt.Sprintf("{%d 0 0 255} {0 0 9 255}", tab), pixels(t, h, fmt.Sprint("t=0.5&number.top=", 2*tab)))
			}
		}()
	}
	tabs.Wait()
	assert.Zero(t, open)
}

func TestADroppedRequestStopsItsWork(t *testing.T) {
	for _, what := range []string{"frame", "frames", "timeline", "gif", "film"} {
		ctx, drop := context.WithCancel(context.Background())
		frames, open := 0, 0
		s := sceneOf(func(st *preview.Stage) {
			open++
			st.Cleanup(func() { open-- })
			st.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
				frames++
				if frames == 5 {
					drop()
				}
			}))))
		})
		s.Length = time.Minute
		r := httptest.NewRequestWithContext(ctx, http.MethodGet, "/?scene=s&t=60&frames=3600&get="+what, nil)
		preview.Handler(s).ServeHTTP(httptest.NewRecorder(), r)
		drop()
		assert.Equal(t, []int{5, 0}, []int{frames, open}, what)
	}
}
