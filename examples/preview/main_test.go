package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/wait"
)

func get(t testing.TB, h http.Handler, what, scene string, at time.Duration) string {
	query := url.Values{"get": {what}, "scene": {scene}, "t": {fmt.Sprint(at.Seconds())}}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/?"+query.Encode(), nil))
	require.Equal(t, http.StatusOK, w.Code)
	return w.Body.String()
}

func TestEveryScenePlaysAndMoves(t *testing.T) {
	h := preview.Editor(anim.SheetPath(), scenes...)
	for _, s := range scenes {
		assert.Contains(t, get(t, h, "timeline", s.Name, 0), `"notices":null,"error":""`)
		assert.True(t, get(t, h, "frame", s.Name, 0) != get(t, h, "frame", s.Name, time.Second), s.Name)
	}
}

func TestEveryValueOfTheSheetIsUsed(t *testing.T) {
	assert.NoError(t, preview.Check("anim/sheet.json", scenes...))
}

// BenchmarkSeek asks for frames of the menu, 640×360 and 10 s long, in random order and over loopback.
// It reports their time in frames of a sixtieth of a second, and what 1,000 of them leave on the heap.
func BenchmarkSeek(b *testing.B) {
	const seeks, length = 1000, 10 * time.Second
	server := httptest.NewServer(preview.Editor(anim.SheetPath(), preview.Scene{Name: "long", Size: size, Length: length, Setup: func(st *preview.Stage) error {
		m := stageClipMenu(st)
		st.Play(wait.Loop(wait.Sequence(m.Open(), m.Close())))
		return nil
	}}))
	defer server.Close()
	random := rand.New(rand.NewPCG(1, 2))
	seek := func() float64 {
		began := time.Now()
		reply, err := server.Client().Get(fmt.Sprint(server.URL, "?get=frame&scene=long&t=", random.Float64()*length.Seconds()))
		require.NoError(b, err)
		_, err = io.Copy(io.Discard, reply.Body)
		require.NoError(b, errors.Join(err, reply.Body.Close()))
		require.Equal(b, http.StatusOK, reply.StatusCode)
		return time.Since(began).Seconds() * 60
	}
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	frames := make([]float64, seeks)
	seek()
	before := heap()
	for i := range frames {
		frames[i] = seek()
	}
	b.ReportMetric((heap()-before)/seeks, "B-kept/seek")
	slices.Sort(frames)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frames[seeks/2], "median-frames")
	b.ReportMetric(frames[seeks*99/100], "p99-frames")
}
