package durations

import (
	"math"
	"time"

	"github.com/coframe/coframe/co"
	w "github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

const (
	fade               = 2
	tick               = 16_666_667
	rest               = 2 * time.Second
	tiny time.Duration = 2
)

func bare(await co.Await, s *co.Scheduler, x *float64) {
	await(tween.To(x, 1, 2, nil))                  // want "2 as a duration is 2ns"
	await(w.Duration(500))                         // want "500 as a duration is 500ns"
	await(w.Duration(60 * 1e3))                    // want "as a duration is 60µs"
	await(w.Timeout(nil, fade, w.Frame()))         // want "fade as a duration is 2ns"
	await(save.Timer("rest", (3)))                 // want "as a duration is 3ns"
	_ = tween.Keys("x", x).At(1.0, 5, nil)         // want "1.0 as a duration is 1ns"
	_ = tween.Cue("hit", func() {}, 0, rest, 4, 5) // want "4 as a duration" "5 as a duration"
	_ = tween.Spring{Value: 3, Period: 1}          // want "1 as a duration"
	_ = s.Tick(16)                                 // want "16 as a duration"
	_ = (*co.Scheduler).Tick(s, 16)                // want "16 as a duration"
}

func own(time.Duration) {}

func pair() (string, time.Duration) { return "rest", rest }

func withUnits(await co.Await, s *co.Scheduler, d time.Duration, n int) {
	await(w.Duration(0))
	await(w.Duration(rest))
	await(w.Duration(tiny))
	await(w.Duration(2 * d))
	await(w.Duration(time.Duration(n)))
	await(w.Duration(time.Duration(2)))
	await(w.Duration(time.Nanosecond))
	await(w.Frames(2))
	await(save.Timer(pair()))
	await(tween.To(&d, 5, time.Second/2, nil))
	_ = s.Tick(tick)
	s.NewGroup().Skip(math.MaxInt64)
	s.NewGroup().Skip(1 << 62)
	own(2)
}

func seconds(await co.Await, d time.Duration, n int) {
	await(w.Seconds(float64(d)))                              // want "converts to nanoseconds"
	await(w.Seconds(float64(2 * time.Second)))                // want "converts to nanoseconds"
	await(w.Seconds(float64(d / 2)))                          // want "converts to nanoseconds"
	await(w.Seconds(float64(time.Duration(n) * time.Second))) // want "converts to nanoseconds"
	await(w.Seconds(0.5 * float64(d)))                        // want "converts to nanoseconds"
	length := float64(d)
	await(w.Seconds(length)) // want "converts to nanoseconds"

	scaled := float64(d)
	scaled /= 1e9
	await(w.Seconds(scaled))
	await(w.Seconds(d.Seconds()))
	await(w.Seconds(float64(n)))
	await(w.Seconds(float64(d.Milliseconds()) / 1000))
	await(w.Seconds(float64(d) / 1e9))
	await(w.Seconds(float64(d) * 1e-9))
	await(w.Seconds(float64(d) / float64(time.Second)))
	await(w.Seconds(float64(d/time.Second) + 1))
	await(w.Seconds(float64(d/time.Second + 1)))
}

func fractions(await co.Await, s *co.Scheduler, d time.Duration) {
	_ = s.Tick(1 / 60)                          // want "1 / 60 divides whole numbers"
	_ = s.Tick(1 / 60 * time.Second)            // want "1 / 60 divides whole numbers"
	await(w.Seconds(1 / 2))                     // want "1 / 2 divides whole numbers"
	await(w.Seconds(float64(d.Milliseconds()))) // want "a second for each of a Duration's Milliseconds"

	_ = s.Tick(time.Second / 60)
	await(w.Seconds(1.0 / 2))
	await(w.Seconds(0 / 2))
	await(w.Seconds(fade / 10))
}

type timer struct{ whole, length time.Duration }

func wholeSeconds(d time.Duration) time.Duration { return d / time.Second }

func waitWhole(await co.Await, secs time.Duration) { await(w.Seconds(float64(secs))) }

func counts(await co.Await, left time.Duration, n int) {
	secs := left / time.Second
	await(w.Seconds(float64(secs)))
	copied := secs
	await(w.Seconds(float64(copied + copied)))
	await(w.Seconds(float64(max(secs, 1))))
	await(w.Seconds(float64(secs.Abs())))
	divided := left
	divided /= time.Second
	await(w.Seconds(float64(divided)))
	reused := left
	reused = reused / time.Second
	await(w.Seconds(float64(reused)))
	number := time.Duration(n)
	await(w.Seconds(float64(number)))
	const two = rest / time.Second
	await(w.Seconds(float64(two)))
	await(w.Seconds(float64(tiny)))
	t := timer{whole: secs}
	await(w.Seconds(float64(t.whole)))
	await(w.Seconds(float64(wholeSeconds(left))))
	waitWhole(await, secs)
	none := 0.0
	await(w.Seconds(none))
}

// These may be given a count out of sight, so they get no fix.
func Unseen(await co.Await, d time.Duration, t timer, all []time.Duration, next func() time.Duration) {
	await(w.Seconds(float64(d)))        // want "converts to nanoseconds"
	await(w.Seconds(float64(t.length))) // want "converts to nanoseconds"
	await(w.Seconds(float64(all[0])))   // want "converts to nanoseconds"
	await(w.Seconds(float64(next())))   // want "converts to nanoseconds"
}

func traced(await co.Await, start time.Time) {
	left := rest
	left -= time.Since(start)
	await(w.Seconds(float64(left))) // want "converts to nanoseconds"
}
