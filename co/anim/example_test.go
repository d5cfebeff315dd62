package anim_test

import (
	"encoding/json"
	"fmt"
	"image"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// The code names the states, and the artist's sheet moves the parts.
func Example() {
	button := &anim.Rig{
		Name:   "button",
		Parts:  []anim.Part{{Name: "plate"}, {Name: "label", Parent: "plate", At: image.Pt(10, 0)}},
		States: []anim.State{{Name: "normal"}, {Name: "hover"}},
	}
	sheet, err := tune.Parse([]byte(`{"clips": {"button/hover": {"plate/scale": [{"at": "200ms", "value": 2}]}}}`))
	check(err)
	s := co.New()
	a := anim.New(s.NewGroup(), button, sheet)
	a.Set("hover")
	check(s.Tick(100 * time.Millisecond))
	for part := range a.Parts(anim.At(100, 50)) {
		fmt.Println(part.Name, part.Matrix)
	}
	// Output:
	// plate [1.5 0 100 0 1.5 50]
	// label [1.5 0 115 0 1.5 50]
}

var lamp = &anim.Rig{
	Name:    "lamp",
	Numbers: []anim.Number{{Name: "glow", Max: 100}},
	Cues:    []string{"click"},
	States: []anim.State{
		{Name: "off"},
		{Name: "on", Keys: anim.Keys{"glow": {{At: time.Second, Value: 40}}, "click": {{At: 250 * time.Millisecond}}}},
		{Name: "flash", Keys: anim.Keys{"glow": {{Value: 100}, {At: time.Second, Value: 60}}}},
	},
}

func ExampleAnimator_Play() {
	s := co.New()
	a := anim.New(s.NewGroup(), lamp, nil)
	s.Play(a.Play("flash"))
	for range 4 {
		fmt.Println(a.State(), a.Playing("flash"), a.Number("glow"))
		check(s.Tick(time.Second / 2))
	}
	// Output:
	// off true 100
	// off true 80
	// off false 60
	// off false 0
}

func ExampleAnimator_UntilEnded() {
	s := co.New()
	a := anim.New(s.NewGroup(), lamp, nil)
	a.Set("on")
	s.Play(wait.Sequence(a.UntilEnded("on"), wait.Do(func() { fmt.Println("lit at", s.Now()) })))
	check(s.Tick(time.Minute))
	// Output: lit at 1s
}

func ExampleAnimator_OnCue() {
	s := co.New()
	a := anim.New(s.NewGroup(), lamp, nil)
	a.OnCue("click", func() { fmt.Println("click at", s.Now(), "with a glow of", a.Number("glow")) })
	a.Set("on")
	check(s.Tick(time.Minute))
	// Output: click at 250ms with a glow of 10
}

func ExampleAnimator_Bind() {
	type room struct{ Lamp anim.Animator }
	var played, loaded room
	s := co.New()
	played.Lamp.Bind(s.NewGroup(), lamp, nil)
	played.Lamp.Set("on")
	check(s.Tick(time.Second / 2))
	saved, err := json.Marshal(played)
	check(err)

	check(json.Unmarshal(saved, &loaded))
	loaded.Lamp.Bind(co.New().NewGroup(), lamp, nil)
	fmt.Println(loaded.Lamp.State(), loaded.Lamp.Number("glow"))
	// Output: on 20
}

func ExamplePlaced_Contains() {
	plate := anim.At(100, 50).Scale(2, 2).At(5, 0)
	plate.Bounds = image.Rect(-10, -10, 10, 10)
	fmt.Println(plate.Contains(129, 50), plate.Contains(131, 50))
	// Output: true false
}
