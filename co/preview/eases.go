package preview

import (
	"math"
	"net/http"
	"net/url"

	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tween"
)

// An outline is the curve of an ease as points with straight lines between them. The page has no parser or formulas of its own.
type outline [][2]float64

const (
	outlineSegments  = 64
	outlineTolerance = 2e-4
	outlineFinest    = 1e-9 // a step that is narrower than this is a jump
	maxOutlinePoints = 4000
)

func outlineOf(e tween.Ease) outline {
	at := func(x float64) [2]float64 {
		if y := e(x); sheet.Finite(y) {
			return [2]float64{x, y}
		}
		return [2]float64{x, 0}
	}
	points := outline{at(0)}
	var lineTo func(b [2]float64)
	lineTo = func(b [2]float64) {
		a := points[len(points)-1]
		strays := func(part float64) bool {
			return math.Abs(at(a[0] + part*(b[0]-a[0]))[1]-(a[1]+part*(b[1]-a[1]))) > outlineTolerance
		}
		if b[0]-a[0] < outlineFinest || len(points) > maxOutlinePoints || !strays(0.5) && !strays(0.3) {
			points = append(points, b)
			return
		}
		lineTo(at((a[0] + b[0]) / 2))
		lineTo(b)
	}
	for i := range outlineSegments {
		lineTo(at(float64(i+1) / outlineSegments))
	}
	return points
}

// An easeReply is what the program makes of an ease's text.
type easeReply struct {
	Text    string  `json:"text"` // as a link has it
	Outline outline `json:"outline"`
	Error   string  `json:"error"`
}

// serveEases answers get=eases with a reply for each text that is given, or if there are none, for each ease that has a name.
func serveEases(w http.ResponseWriter, query url.Values) {
	texts := query["text"]
	if texts == nil {
		for _, e := range sheet.Eases {
			texts = append(texts, e.Text)
		}
	}
	replies := make([]easeReply, len(texts))
	for i, text := range texts {
		if e, err := parseEase("", text, new(notices)); err != nil {
			replies[i] = easeReply{Text: text, Outline: outline{}, Error: err.Error()}
		} else {
			replies[i] = easeReply{Text: formatEase(e), Outline: outlineOf(e.Func)}
		}
	}
	writeJSON(w, replies)
}
