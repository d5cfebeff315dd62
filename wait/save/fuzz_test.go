package save

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// FuzzLoad is inside the package so that it can mend the checksum, or nearly no input would get past that.
func FuzzLoad(f *testing.F) {
	sample, err := os.ReadFile("testdata/format-1.json")
	require.NoError(f, err)
	f.Add(sample)
	f.Add([]byte(`{"format":1,"steps":{"battle":{"steps":{"turn":{"ended":"7","begun":true,"steps":{"swing":` +
		`{"clip":"{\"at\":-1,\"owed\":[\"hit\"]}","left":{"clip":"0s"},"order":{"clip":"9"}}}}}}}}`))
	f.Add([]byte(`{"format":1,"steps":{"wave":{"ended":"9223372036854775807","steps":{"rest":{"left":{"/0":"-1s"}}}}}}`))
	f.Add([]byte(`{"format":1,"left":{"motion/2":"1s","motion/3":"9h","delay/4/1":"-1s"},"began":{"loop/1":"2","motion/2":"1"},"motions":{` +
		`"motion/2":{"of":"Along","from":"1","to":"2 0 0 Inf 4","with":"-2","length":"2000000000","moved":"5"},` +
		`"motion/3":{"of":"Spring.To","from":"1 0 6 1 7 0 0","to":"NaN","length":"3","lostY":true}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var p Progress
		if p.UnmarshalJSON(data) != nil {
			var mended file
			if json.Unmarshal(data, &mended) != nil {
				return
			}
			mended.Check, _ = mended.checksum()
			data, _ = json.Marshal(mended)
			if p.UnmarshalJSON(data) != nil {
				return
			}
		}
		s := co.New(co.OnError(func(_ *co.Task, err error) { require.NotErrorAs(t, err, new(*co.PanicError)) }))
		swing := tween.NewClip(tween.Cue("hit", func() {}, time.Minute))
		battle := While("battle", func() bool { return true }, Clip("swing", swing.Blend(time.Second)))
		var place struct{ X, Y float64 }
		spring := &tween.Spring{Period: time.Second}
		s.Play(Run(&p, wait.All(battle, wait.Sequence(
			Value("loot", new(map[string]int), wait.Frame()),
			wait.Loop(Step("wave", wait.All(Timer("rest", time.Minute), Step("hunt", wait.Timeout(nil, time.Second, wait.Forever()))))),
		), tween.Along(&place, nil, 2, place, place), spring.To(5), tween.Stagger(time.Second, wait.Frame(), tween.Shake(&place, 1, time.Second, 1)))))
		require.NoError(t, s.Tick(2*time.Minute))
		again, err := p.MarshalJSON()
		require.NoError(t, err)
		require.NoError(t, new(Progress).UnmarshalJSON(again))
		require.NoError(t, s.Close())
	})
}
