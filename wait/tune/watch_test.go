package tune_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/atomicfile"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

func TestWatch(t *testing.T) {
	woken := make(chan struct{}, 10)
	r := testkit.New(t, co.OnWake(func() { woken <- struct{}{} }))
	path := filepath.Join(t.TempDir(), "sheet.json")
	write := func(text string) { require.NoError(t, atomicfile.Write(path, []byte(text))) }
	keys := func(end string) string {
		return `{"numbers": {"n": 5}, "clips": {"c": {"x": [{"at": "0s", "value": 0}, {"at": "` + end + `", "value": 8}]}}}`
	}
	var s tune.Sheet
	var last error
	write(keys("1s"))
	watch := r.Play(s.Watch(path, func(err error) { last = err; r.Note(err == nil, s.Number("n", 0, 0, 9)) }))
	r.Expect("true 5")
	_, needed := r.NextTick()
	assert.False(t, needed, "the host may sleep")
	watch.Skip(time.Hour)

	x := 0.0
	clip := s.Clip("c", tween.Keys("x", &x))
	r.Play(clip.FromStart())
	r.Pass(time.Second)

	for want, spoil := range map[string]func(){
		"not valid JSON": func() { write(keys("2s")[:40]) },
		"empty":          func() { write("") },
		"sheet.json: o":  func() { remove(t, path) },
	} {
		spoil()
		<-woken
		r.Frames(2)
		r.Expect("false 5")
		assert.ErrorContains(t, last, want)
	}

	write(keys("4s"))
	<-woken
	assert.Equal(t, time.Second, s.Clip("c", tween.Keys("x", &x)).Length(), "values arrive in a tick")
	r.Frames(1)
	r.Expect("true 5")
	r.Play(clip.Backward())
	r.Pass(time.Second)
	assert.Equal(t, 6.0, x, "a playhead at its end stays at its end")
	assert.False(t, watch.Done())
}

// remove tries again, since Windows refuses while a Watch is reading the file.
func remove(t *testing.T, path string) {
	require.Eventually(t, func() bool { return os.Remove(path) == nil }, 10*time.Second, time.Millisecond)
}

// On Windows a reader gets in the way of a save, and a save in the way of a reader.
func TestSavesBesideWatchesAllGoThrough(t *testing.T) {
	woken := make(chan struct{}, 1)
	r := testkit.New(t, co.OnWake(func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}))
	path := filepath.Join(t.TempDir(), "sheet.json")
	saves := 0.0
	save := func() {
		saves++
		padding := strings.Repeat("\r\n", 100_000) // so that a read takes a while
		require.NoError(t, atomicfile.Write(path, fmt.Appendf(nil, `{"numbers": {"n": %v}%s}`, saves, padding)))
	}
	sheets := make([]tune.Sheet, 20)
	for i := range sheets {
		save()
		r.Play(sheets[i].Watch(path, func(err error) { assert.NoError(t, err) }))
	}
	for began := time.Now(); time.Since(began) < 700*time.Millisecond; { // a few polls of each
		save()
		r.Frames(1)
	}
	for i := range sheets {
		for r.Frames(1); sheets[i].Number("n", 0, 0, 1e9) != saves; r.Frames(1) {
			<-woken
		}
	}
}
