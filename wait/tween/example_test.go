package tween_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// show plays step at four ticks a second, and prints *p after each.
func show[T any](p *T, step wait.Instruction) {
	s := co.New()
	defer s.Close()
	s.Play(step)
	for s.Len() > 0 && s.Tick(time.Second/4) == nil {
		fmt.Println(*p)
	}
}

func ExampleTo() {
	score := 0
	show(&score, tween.To(&score, 1000, time.Second, tween.OutQuad))
	// Output:
	// 438
	// 750
	// 938
	// 1000
}

func ExampleFromTo() {
	var alpha uint8
	show(&alpha, tween.FromTo(&alpha, 55, 255, time.Second, tween.OutBack))
	// Output:
	// 218
	// 255
	// 255
	// 255
}

func ExampleColor() {
	tint := color.NRGBA{R: 255, A: 255}
	show(&tint, tween.Color(&tint, color.NRGBA{B: 255, A: 255}, time.Second/2, nil))
	// Output:
	// {128 0 128 255}
	// {0 0 255 255}
}

func ExampleValue() {
	var at image.Point
	show(&at, tween.Value(&at, image.Pt(80, 40), time.Second/2, nil, func(a, b image.Point, t float64) image.Point {
		return a.Add(b.Sub(a).Mul(int(t * 1000)).Div(1000))
	}))
	// Output:
	// (40,20)
	// (80,40)
}

func ExampleStagger() {
	var bars [3]int
	grow := func(i int) wait.Instruction { return tween.To(&bars[i], 10, time.Second/2, nil) }
	show(&bars, tween.Stagger(time.Second/4, grow(0), grow(1), grow(2)))
	// Output:
	// [5 0 0]
	// [10 5 0]
	// [10 10 5]
	// [10 10 10]
}

func ExampleCubicBezier() {
	ease := tween.CubicBezier(0.25, 0.1, 0.25, 1) // CSS's "ease"
	fmt.Printf("%.3f %.3f %.3f\n", ease(0.25), ease(0.5), ease(0.75))
	// Output: 0.409 0.802 0.960
}

// play prints what show returns after each tick of dt, until step is over.
func play[T any](step wait.Instruction, dt time.Duration, show func() T) {
	s := co.New()
	defer s.Close()
	var shown []T
	for task := s.Play(step); !task.Done(); shown = append(shown, show()) {
		if err := s.Tick(dt); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(shown)
}

func ExampleMove() {
	p := image.Pt(0, 0)
	play(tween.Move(&p, image.Pt(40, -8), time.Second, nil), time.Second/2, func() image.Point { return p })
	// Output: [(20,-4) (40,-8)]
}

func ExampleToward() {
	health := 100
	play(tween.Toward(&health, 75, 10), time.Second, func() int { return health })
	// Output: [90 80 75]
}

func ExampleAlong() {
	var guard image.Point
	var travelled float64
	walk := tween.Along(&guard, &travelled, 10, image.Pt(0, 0), image.Pt(20, 0), image.Pt(20, 10))
	play(wait.Timeout(nil, 1500*time.Millisecond, walk), time.Second, func() image.Point { return guard })
	play(walk, time.Second, func() image.Point { return guard }) // it goes on from there
	// Output:
	// [(10,0) (15,0)]
	// [(20,5) (20,10)]
}

func ExampleYoyo() {
	scale := 1.0
	play(tween.Yoyo(&scale, 2, time.Second, nil), time.Second/2, func() float64 { return scale })
	// Output: [1.5 2 1.5 1]
}

func ExampleShake() {
	var offset image.Point // add it to the camera when you draw
	play(tween.Shake(&offset, 20, 160*time.Millisecond, 1), 40*time.Millisecond, func() bool { return offset != image.Point{} })
	// Output: [true true true false]
}

func ExampleSpring() {
	s := &tween.Spring{Period: time.Second, Bounce: 0.5}
	play(s.To(100), time.Second/2, func() string { return fmt.Sprintf("%.0f", s.Value) })
	// Output: [114 99 100 100 100]
}

func ExampleHold() {
	var sprite int
	run := tween.NewClip(tween.Keys("sprite", &sprite).At(0, 4, nil).At(time.Second, 9, tween.Hold))
	play(run.FromStart(), time.Second/4, func() int { return sprite })
	// Output: [4 4 4 9]
}

func ExampleClip() {
	var x, y int
	slide := func(p *int) *tween.Clip {
		return tween.NewClip(tween.Keys("x", p).At(0, -40, nil).At(time.Second, 0, nil))
	}
	menu := tween.NewClip(
		tween.Nest(0, slide(&x)),
		tween.Nest(time.Second/2, slide(&y)),
		tween.Cue("whoosh", func() { fmt.Println("whoosh") }, time.Second/2),
	)
	both := func() [2]int { return [2]int{x, y} }
	play(wait.Timeout(nil, time.Second, menu.Forward()), time.Second/2, both)
	play(menu.Backward(), time.Second/2, both)
	// Output:
	// whoosh
	// [[-20 -40] [0 -20]]
	// [[-20 -40] [-40 -40]]
}

func ExampleParseEase() {
	ease, _ := tween.ParseEase("steps(4, jump-none)")
	fmt.Printf("%.2f %.2f\n", ease(0.3), ease(0.8))
	_, err := tween.ParseEase("steps(1, jump-none)")
	fmt.Println(err)
	// Output:
	// 0.33 1.00
	// tween.ParseEase("steps(1, jump-none)"): jump-none has a step at each end: write a count of 2 or more
}

func ExampleTurn() {
	heading := 20
	play(tween.Turn(&heading, 340, 360, time.Second, nil), time.Second/4, func() int { return heading })
	// Output: [10 0 -10 340]
}

func ExampleAngleKeys() {
	arm := 340
	raise := tween.NewClip(tween.AngleKeys("arm", &arm, 360).At(0, 20, nil))
	play(raise.Blend(time.Second), time.Second/4, func() int { return arm })
	// Output: [350 360 370 20]
}

func ExampleChase() {
	var coin, hero image.Point
	run := tween.Move(&hero, image.Pt(80, 0), time.Second, nil)
	fly := tween.Chase(&coin, func() image.Point { return hero }, time.Second, nil)
	play(wait.All(run, fly), time.Second/4, func() int { return coin.X })
	// Output: [5 20 45 80]
}

func ExampleCurve() {
	var bee image.Point
	path := tween.Curve(image.Pt(0, 0), image.Pt(100, 100), image.Pt(200, 0))
	play(tween.Along(&bee, nil, 100, path...), time.Second, func() image.Point { return bee })
	// Output: [(63,78) (143,70) (200,0)]
}

func ExampleLasts() {
	var cell int
	blink := tween.NewClip(tween.Keys("cell", &cell).At(0, 1, nil).At(time.Second, 2, tween.Hold), tween.Lasts(2*time.Second))
	play(wait.Repeat(2, blink.FromStart()), time.Second, func() int { return cell })
	// Output: [2 1 2 2]
}

func ExampleClip_Section() {
	var x int
	lunge := tween.NewClip(
		tween.Keys("x", &x).At(0, 0, nil).At(time.Second, 50, nil).At(2*time.Second, 0, nil),
		tween.Cue("hit", func() { fmt.Println("clang") }, time.Second),
	)
	play(lunge.Section("", "hit"), time.Second/2, func() int { return x })
	play(lunge.Section("hit", ""), time.Second/2, func() int { return x })
	// Output:
	// clang
	// [25 50]
	// [25 0]
}

func Example_interruption() {
	s := co.New()
	defer s.Close()
	alpha, visible := 1.0, true
	closing := s.Play(wait.Sequence(tween.To(&alpha, 0, time.Second, nil), wait.Do(func() { visible = false })))
	_ = s.Tick(100 * time.Millisecond)
	s.Play(tween.To(&alpha, 1, 200*time.Millisecond, nil)) // the panel is opened again
	_ = s.Tick(time.Second)
	fmt.Println(alpha, visible, errors.Is(closing.Err(), co.ErrStopped))
	// Output: 1 true true
}
