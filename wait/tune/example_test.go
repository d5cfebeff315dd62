package tune_test

import (
	"fmt"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

func Example() {
	sheet, err := tune.Parse([]byte(`{
		"clips": {"door/open": {"angle": [{"at": "0s", "value": 0}, {"at": "2s", "value": 90}]}},
		"numbers": {"door/weight": 3}
	}`)) // a game embeds the file
	if err != nil {
		log.Fatal(err)
	}
	var angle float64
	open := sheet.Clip("door/open", tween.Keys("angle", &angle))
	open.Seek(time.Second)
	fmt.Println(angle, sheet.Number("door/weight", 1, 0, 10), sheet.Duration("door/delay", time.Second))
	// Output: 45 3 1s
}

func ExampleSheet_Watch() {
	s := co.New()
	defer s.Close()
	var sheet tune.Sheet
	s.Play(sheet.Watch("testdata/format-1.json", func(err error) {
		fmt.Println(err, sheet.Duration("menu/gap", 0)) // now, and after each change to the file
	}))
	// Output: <nil> 90ms
}
