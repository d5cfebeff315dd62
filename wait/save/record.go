package save

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/progress"
)

// A record is a progress.Record in a file. Every number is within a string, so that no tool rewrites it.
type record struct {
	Ended    int64             `json:"ended,omitempty,string"`
	Values   []string          `json:"values,omitempty"` // the JSON of each value
	Begun    bool              `json:"begun,omitempty"`
	Clip     string            `json:"clip,omitempty"` // the JSON of a clip.Position
	Played   uint64            `json:"played,omitempty,string"`
	Left     map[string]string `json:"left,omitempty"`
	Fraction map[string]string `json:"fraction,omitempty"`
	Order    map[string]string `json:"order,omitempty"`
	Motions  map[string]motion `json:"motions,omitempty"`
	Began    map[string]string `json:"began,omitempty"`
	Steps    map[string]record `json:"steps,omitempty"`
}

// deepestStep keeps a save within the 10,000 levels that encoding/json reads. Each step takes two levels, and
// some are left for the game's struct around the Progress.
const deepestStep = 4950

// fractionDigits is how many decimals of a fraction of a nanosecond a save keeps.
// That is finer than the clocks tell apart, and coarser than the rounding error that they gather.
const fractionDigits = 12

// notText stands before a value that is not UTF-8, as a json.RawMessage can be. A JSON string cannot hold it as it is.
const notText = "base64:"

func store(r *progress.Record, ranks progress.Ranks, depth int) (record, error) {
	if depth > deepestStep {
		return record{}, fmt.Errorf("steps are nested over %d deep, which JSON could not read back: use a loop", deepestStep)
	}
	stored := record{
		Ended: r.Ended, Begun: r.Admitted, Played: ranks.Plays[r],
		Left: map[string]string{}, Fraction: map[string]string{}, Order: map[string]string{}, Steps: map[string]record{},
		Motions: map[string]motion{}, Began: map[string]string{},
	}
	for _, value := range r.Values {
		stored.Values = append(stored.Values, storeValue(value))
	}
	for path, countdown := range r.Countdowns {
		stored.Left[path] = countdown.Left().String()
		if fraction, needed := ranks.Fractions[countdown]; needed {
			stored.Fraction[path] = strconv.FormatFloat(fraction, 'f', fractionDigits, 64)
		}
		if rank, tied := ranks.Ties[countdown]; tied {
			stored.Order[path] = strconv.FormatUint(rank, 10)
		}
	}
	for key, m := range r.Motions {
		stored.Motions[key] = storeMotion(m.Save())
	}
	for key, start := range r.Starts {
		if rank, matters := ranks.Starts[start]; matters {
			stored.Began[key] = strconv.FormatUint(rank, 10)
		}
	}
	var err error
	for name, step := range r.Steps {
		if stored.Steps[name], err = store(step, ranks, depth+1); err != nil {
			return record{}, err
		}
	}
	stored.Clip, err = storeClip(r.Clip)
	return stored, err
}

func (stored record) restore() (*progress.Record, error) {
	if stored.Ended < int64(len(stored.Values)) || stored.Ended > progress.MostEnded {
		return nil, fmt.Errorf("%d steps have ended, with %d values", stored.Ended, len(stored.Values))
	}
	r := &progress.Record{Ended: stored.Ended, Played: stored.Played, Values: make([][]byte, len(stored.Values)), UnderWay: progress.UnderWay{
		Admitted: stored.Begun, Countdowns: map[string]*progress.Countdown{}, Steps: map[string]*progress.Record{},
		Motions: map[string]progress.Motion{}, Starts: map[string]*progress.Start{},
	}}
	var err error
	for i, value := range stored.Values {
		if r.Values[i], err = restoreValue(value); err != nil {
			return nil, err
		}
	}
	for path, left := range stored.Left {
		if r.Countdowns[path], err = restoreCountdown(left, stored.Fraction[path], stored.Order[path]); err != nil {
			return nil, err
		}
	}
	for key, m := range stored.Motions {
		if r.Motions[key], err = m.restore(); err != nil {
			return nil, err
		}
	}
	for key, text := range stored.Began {
		rank, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return nil, err
		}
		r.Starts[key] = progress.RestoreStart(key, rank)
	}
	for name, step := range stored.Steps {
		if r.Steps[name], err = step.restore(); err != nil {
			return nil, err
		}
	}
	if stored.Clip != "" {
		var at clip.Position
		err = json.Unmarshal([]byte(stored.Clip), &at)
		r.Clip = clip.NewBookmark(at)
	}
	return r, err
}

func storeValue(value []byte) string {
	if utf8.Valid(value) {
		return string(value)
	}
	return notText + base64.StdEncoding.EncodeToString(value)
}

func restoreValue(text string) ([]byte, error) {
	if encoded, ok := strings.CutPrefix(text, notText); ok {
		return base64.StdEncoding.DecodeString(encoded)
	}
	return []byte(text), nil
}

func storeClip(b *clip.Bookmark) (string, error) {
	if b == nil {
		return "", nil
	}
	at, begun := b.Position()
	if !begun {
		return "", nil
	}
	data, err := json.Marshal(at)
	return string(data), err
}

func restoreCountdown(left, fraction, storedRank string) (*progress.Countdown, error) {
	d, leftErr := time.ParseDuration(left)
	part, fractionErr := strconv.ParseFloat(cmp.Or(fraction, "0"), 64)
	if fractionErr == nil && !(0 <= part && part < 1) {
		fractionErr = fmt.Errorf("the fraction %q is not from 0 to 1", fraction)
	}
	rank, rankErr := strconv.ParseUint(cmp.Or(storedRank, "0"), 10, 64)
	return progress.RestoreCountdown(d, part, rank), cmp.Or(leftErr, fractionErr, rankErr)
}
