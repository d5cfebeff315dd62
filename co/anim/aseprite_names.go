package anim

// An export does not say which sprite or layer a frame came from. This file works that out from the frames' names.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A frameName is a frame's name, taken apart. "hero #walk 3.aseprite" has the stem "hero #walk" and the number 3.
type frameName struct {
	stem   string
	number int // -1 if it has none
}

var (
	// A name with an extension is Aseprite's default, in which a space sets the number off from a title such as "hero2".
	numberedFile = regexp.MustCompile(`(?is)^(.*?)(?:(?:^|[ :_/.-])(\d{1,9}))?\.(?:ase|aseprite|png|gif)$`)
	numberedItem = regexp.MustCompile(`(?s)^(.*?)(?:[ :_/.-]?(\d{1,9}))?$`)
)

func splitFrameName(name string) frameName {
	match := numberedFile.FindStringSubmatch(name)
	if match == nil {
		match = numberedItem.FindStringSubmatch(name)
	}
	number, _ := strconv.Atoi(cmp.Or(match[2], "-1")) // nine digits always fit
	return frameName{match[1], number}
}

// restoreFrameOrder sorts each run of frames that differ only in their numbers. A tool that sorts the keys of a hash
// has put "hero 10" before "hero 2". A run in which a number repeats is several sprites or layers, and is left alone.
func restoreFrameOrder(frames []exportFrame) {
	for len(frames) > 0 {
		numbers, end := map[int]bool{}, 0
		for ; end < len(frames) && frames[end].name.stem == frames[0].name.stem; end++ {
			numbers[frames[end].name.number] = true
		}
		if len(numbers) == end {
			slices.SortFunc(frames[:end], func(a, b exportFrame) int { return a.name.number - b.name.number })
		}
		frames = frames[end:]
	}
}

// A tagLayout is what an export's frames say about where its tags are.
type tagLayout struct {
	frameCount int
	namedAfter map[string][]int // for a tag's name, the frames whose own names end in it
	disorder   error            // why the tags' From and To cannot be taken as they stand, or nil if they can
}

func newTagLayout(tags []exportTag, frames []exportFrame) tagLayout {
	byName := map[string][]exportTag{}
	for _, tag := range tags {
		byName[tag.Name] = append(byName[tag.Name], tag)
	}
	layout := tagLayout{frameCount: len(frames), namedAfter: map[string][]int{}}
	for i, frame := range frames {
		if name := tagIn(frame.name.stem, byName); name != "" {
			layout.namedAfter[name] = append(layout.namedAfter[name], i)
		}
	}

	// fitsItsTag says, of each frame that is named after a tag, whether it lies between that tag's From and To.
	fitsItsTag := map[int]bool{}
	for name, indexes := range layout.namedAfter {
		total := 0
		for _, tag := range byName[name] {
			total += tag.length()
		}
		if len(indexes) > total { // they are named after their sprite, or there is a copy for each layer
			delete(layout.namedAfter, name)
			continue
		}
		for _, i := range indexes {
			fitsItsTag[i] = slices.ContainsFunc(byName[name], func(t exportTag) bool { return t.From <= i && i <= t.To })
		}
	}
	layout.disorder = checkOneWholeSprite(frames, fitsItsTag)
	return layout
}

// tagIn returns the longest name of a tag that the stem ends in, as a word of its own, or "" if there is none.
func tagIn(stem string, tags map[string][]exportTag) string {
	for i := range len(stem) {
		if (i == 0 || strings.IndexByte(" #:_/.-", stem[i-1]) >= 0) && tags[stem[i:]] != nil {
			return stem[i:]
		}
	}
	return ""
}

// checkOneWholeSprite returns an error unless the frames look like all those of one sprite, once each and in order.
func checkOneWholeSprite(frames []exportFrame, fitsItsTag map[int]bool) error {
	first := -1 // the first frame that is not named after a tag
	for i, frame := range frames {
		fits, named := fitsItsTag[i]
		if !named {
			if first < 0 {
				first = i
			}
			countsFrom := frames[first].name.number - first // an item filename may count from 0 or from 1
			inStep := frame.name.number-i == countsFrom && (countsFrom == 0 || countsFrom == 1)
			fits = frame.name.stem == frames[first].name.stem && (inStep || frame.name.number < 0)
		}
		if !fits || frame.SourceSize != frames[0].SourceSize {
			return fmt.Errorf("frame %d, %q, shows that the sheet is not one whole sprite in order", i, frame.Filename)
		}
	}
	return nil
}

// firstCell returns the index of the frame at which a tag begins.
func (l tagLayout) firstCell(tag exportTag) (int, error) {
	if l.disorder == nil && tag.To < l.frameCount {
		return tag.From, nil
	}
	// Only the two ends need the tag's name, since the frames between them may be named after a tag inside it.
	if named := l.namedAfter[tag.Name]; len(named) > 0 && slices.Contains(named, named[0]+tag.length()-1) {
		return named[0], nil
	}
	return 0, cmp.Or(l.disorder, fmt.Errorf("it ends at frame %d, and the last is %d", tag.To, l.frameCount-1))
}
