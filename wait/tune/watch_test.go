package tune_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

func TestWatch(t *testing.T) {
	woken := make(chan struct{}, 10)
	r := rig.New(t, co.OnWake(func() { woken <- struct{}{} }))
	path := filepath.Join(t.TempDir(), "sheet.json")
	write := func(text string) {
		require.NoError(t, os.WriteFile(path+".new", []byte(text), 0o600))
		require.NoError(t, os.Rename(path+".new", path))
	}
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
		"sheet.json: o":  func() { require.NoError(t, os.Remove(path)) },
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
