package anim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxExportTags  = 10_000
	maxTaggedCells = 1_000_000

	howToPlaceTags = "export with Split Layers and Ignore Empty off, and either one sprite to a sheet, " +
		"or with Split Tags and the item filename {tag}:{tagframe}"
)

// An exportTag is one entry of an export's "frameTags". From and To count within the tag's own sprite.
type exportTag struct {
	Name      string
	From, To  int
	Direction string
	Repeat    json.Number // Aseprite writes it as a string, and leaves it out for "no count"
}

func (t exportTag) length() int { return t.To - t.From + 1 }

// readTags returns the cells that each tag plays.
func readTags(tags []exportTag, frames []exportFrame) (map[string][]int, error) {
	if len(tags) > maxExportTags {
		return nil, errors.New("the file has over 10,000 tags: export fewer sprites to each sheet")
	}
	for _, tag := range tags {
		if tag.From < 0 || tag.To < tag.From || tag.To > maxExportNumber {
			return nil, fmt.Errorf("the tag %q runs from frame %d to %d: %s", tag.Name, tag.From, tag.To, howToPlaceTags)
		}
	}
	layout := newTagLayout(tags, frames)
	plays, room := map[string][]int{}, maxTaggedCells
	for _, tag := range tags {
		if plays[tag.Name] != nil {
			continue
		}
		first, err := layout.firstCell(tag)
		if err != nil {
			return nil, fmt.Errorf("the tag %q cannot be placed, since %w: %s", tag.Name, err, howToPlaceTags)
		}
		if plays[tag.Name], err = tag.play(first, room); err != nil {
			return nil, fmt.Errorf("the tag %q %w", tag.Name, err)
		}
		room -= len(plays[tag.Name])
	}
	return plays, nil
}

// play returns the cells of one whole play of a tag that begins at the cell first. It refuses more than room cells.
func (t exportTag) play(first, room int) ([]int, error) {
	passes, err := strconv.Atoi(cmp.Or(t.Repeat.String(), "0"))
	if err != nil || passes < 0 || passes > maxExportNumber {
		return nil, fmt.Errorf("has the repeat %q: use a whole number up to 65,535", t.Repeat)
	}
	direction := strings.ToLower(t.Direction)
	if !slices.Contains([]string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}, direction) {
		return nil, fmt.Errorf("has the direction %q: use forward, reverse, pingpong or pingpong_reverse", t.Direction)
	}
	pingPong := strings.HasPrefix(direction, "pingpong")
	if pingPong {
		passes = cmp.Or(passes, 2)
	}
	if max(passes, 1) > room/t.length() {
		return nil, errors.New("brings the tags to over a million cells: lower its repeat, and let its state loop")
	}

	pass := make([]int, t.length())
	for i := range pass {
		pass[i] = first + i
	}
	if strings.HasSuffix(direction, "reverse") {
		slices.Reverse(pass)
	}
	cells := slices.Clone(pass)
	for range passes - 1 {
		if pingPong {
			slices.Reverse(pass)
			cells = append(cells, pass[1:]...) // the cell at which it turns is not shown twice
		} else {
			cells = append(cells, pass...)
		}
	}
	return cells, nil
}
