package tween_test

import (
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
	for s.Play(step); s.Len() > 0 && s.Tick(time.Second/4) == nil; {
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
