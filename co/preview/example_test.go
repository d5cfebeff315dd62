package preview_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait/tween"
)

var slide = preview.Scene{Name: "Slide", Size: image.Pt(320, 80), Setup: func(st *preview.Stage) error {
	var x float64
	move := st.Play(tween.To(&x, st.Number("distance", 240, 0, 240), st.Duration("slide", time.Second), st.Ease("slide", nil)))
	ink := image.NewUniform(st.Color("ink", color.NRGBA{R: 255, A: 255}))
	st.Watch("x", &x)
	st.Action("freeze", move.Stop)
	st.Draw(func(dst *image.RGBA) error {
		draw.Draw(dst, image.Rect(int(x), 0, int(x)+80, 80), ink, image.Point{}, draw.Src)
		return nil
	})
	return nil
}}

func ExampleHandler() {
	mux := http.NewServeMux()
	mux.Handle("/animations/", preview.Handler(slide))
	// A program would now call http.ListenAndServe("127.0.0.1:8080", mux).

	page := httptest.NewRecorder()
	mux.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/animations/?scene=Slide&t=0.5", nil))
	fmt.Println(page.Code, page.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}

func ExampleWriteGIF() {
	var file bytes.Buffer
	fmt.Println(preview.WriteGIF(&file, slide))
	if film, err := gif.DecodeAll(&file); err == nil {
		fmt.Println(len(film.Image), "frames, with delays of", film.Delay[:3])
	}
	// Output:
	// <nil>
	// 30 frames, with delays of [3 4 3]
}

func ExampleStage_Cleanup() {
	scene := preview.Scene{Size: image.Pt(1, 1), Length: time.Second, Setup: func(st *preview.Stage) error {
		st.Cleanup(func() { fmt.Println("second") })
		st.Cleanup(func() { fmt.Println("first") })
		return nil
	}}
	fmt.Println(preview.WriteGIF(new(bytes.Buffer), scene))
	// Output:
	// first
	// second
	// <nil>
}

func ExampleEditor() {
	scene := preview.Scene{Name: "Door", Size: image.Pt(1, 1), Setup: func(st *preview.Stage) error {
		var angle float64
		// The game makes the same call, on the sheet that it has embedded.
		st.Play(st.Sheet().Clip("door/open", tween.Keys("angle", &angle)).FromStart())
		return nil
	}}
	editor := preview.Editor("assets/sheet.json", scene) // the first Save makes the file
	// A program would now call http.ListenAndServe("127.0.0.1:8080", editor).

	page := httptest.NewRecorder()
	editor.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil))
	fmt.Println(page.Code)
	// Output: 200
}

func ExampleStage_Sound() {
	var slashWAV []byte // a game embeds this with go:embed
	scene := preview.Scene{Size: image.Pt(1, 1), Setup: func(st *preview.Stage) error {
		slash := st.Sound("slash", slashWAV) // a waveform on the timeline, wherever the artist puts the cue
		attack := st.Sheet().Clip("attack", tween.Cue("sound", func() {
			slash()
			fmt.Println("slash at", st.Now())
		}, 200*time.Millisecond))
		st.Play(attack.FromStart())
		return nil
	}, Length: time.Second}
	fmt.Println(preview.WriteGIF(new(bytes.Buffer), scene))
	// Output:
	// slash at 200ms
	// <nil>
}

func ExampleStage_Choice() {
	enemies := []string{"slime", "bat"}
	page := preview.Handler(preview.Scene{Name: "Attack", Size: image.Pt(1, 1), Setup: func(st *preview.Stage) error {
		fmt.Println("the target is the", enemies[st.Choice("target", enemies...)])
		return nil
	}})
	for _, link := range []string{"/?scene=Attack", "/?scene=Attack&choice.target=bat"} {
		page.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, link+"&get=frame", nil))
	}
	// Output:
	// the target is the slime
	// the target is the bat
}
