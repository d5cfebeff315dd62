package anim

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/coframe/coframe/internal/clip"
)

// A skeleton is a rig that has been checked, with its names looked up. It does not depend on a sheet.
type skeleton struct {
	rig          *Rig
	call         string // the user's call that first had the rig, for a mistake to name
	parents      []int  // for each part, the index of its parent, or noPart
	parentsFirst []int  // the indexes of the parts, each after its parent's
	channels     []channel
	tracks       []track // each part's in turn, and then the numbers

	numbers map[string]int // the index of each number's channel
	cues    map[string]int // indexes of rig.Cues
	states  map[string]int // indexes of rig.States
}

const noPart = -1

// refuse panics, naming a mistake in the rig.
func (k *skeleton) refuse(format string, args ...any) {
	panic(fmt.Sprintf("%s: rig %q: %s", k.call, k.rig.Name, fmt.Sprintf(format, args...)))
}

func newSkeleton(call string, r *Rig) *skeleton {
	k := &skeleton{call: call, rig: r}
	if r.Name == "" {
		k.refuse("it has no name: give it one, for a sheet to keep its values under")
	}
	if len(r.States) == 0 {
		k.refuse(`it has no states: give it at least one, such as {Name: "idle"}`)
	}
	parts := k.indexByName("part", len(r.Parts), func(i int) string { return r.Parts[i].Name })
	k.numbers = k.indexByName("number", len(r.Numbers), func(i int) string { return r.Numbers[i].Name })
	k.cues = k.indexByName("cue", len(r.Cues), func(i int) string { return r.Cues[i] })
	k.states = k.indexByName("state", len(r.States), func(i int) string { return r.States[i].Name })
	for i, p := range r.Parts {
		k.addPart(i, p, parts)
	}
	k.orderParts()
	for _, n := range r.Numbers {
		k.addNumber(n)
	}
	keyable := k.keyableNames()
	for _, s := range r.States {
		k.checkState(s, keyable)
	}
	return k
}

func (k *skeleton) indexByName(noun string, count int, nameOf func(int) string) map[string]int {
	index := make(map[string]int, count)
	for i := range count {
		name := nameOf(i)
		if name == "" {
			k.refuse("%s %d has no name: give it one", noun, i)
		}
		if _, taken := index[name]; taken {
			k.refuse("two %ss are named %q: rename one", noun, name)
		}
		index[name] = i
	}
	return index
}

func (k *skeleton) addPart(index int, p Part, parts map[string]int) {
	parent, found := parts[p.Parent]
	switch {
	case p.Parent == "":
		parent = noPart
	case !found:
		k.refuse("part %q has the parent %q, which is no part: add that, or correct the name", p.Name, p.Parent)
	}
	k.parents = append(k.parents, parent)
	if p.Sprite != nil {
		k.checkSprite(p)
	}
	k.addPartTracks(index, p)
}

func (k *skeleton) checkSprite(p Part) {
	cells := p.Sprite.Cells
	if len(cells) == 0 {
		k.refuse("the sprite of part %q has no cells: give it one, or leave Sprite nil", p.Name)
	}
	if i := slices.IndexFunc(cells, func(c Cell) bool { return c.Duration < 0 }); i >= 0 {
		k.refuse("cell %d of part %q lasts %v: give it 0 or more", i, p.Name, cells[i].Duration)
	}
	for _, tag := range slices.Sorted(maps.Keys(p.Sprite.Tags)) {
		for _, cell := range p.Sprite.Tags[tag] {
			if cell < 0 || cell >= len(cells) {
				k.refuse("tag %q of part %q has cell %d: use cells from 0 to %d", tag, p.Name, cell, len(cells)-1)
			}
		}
	}
}

func (k *skeleton) orderParts() {
	depths := make([]int, len(k.parents))
	for i := range k.parents {
		for above := k.parents[i]; above != noPart; above = k.parents[above] {
			if depths[i]++; depths[i] > len(k.parents) {
				k.refuse("part %q is its own ancestor: give one of its ancestors another parent", k.rig.Parts[above].Name)
			}
		}
		k.parentsFirst = append(k.parentsFirst, i)
	}
	slices.SortStableFunc(k.parentsFirst, func(a, b int) int { return depths[a] - depths[b] })
}

func (k *skeleton) addNumber(n Number) {
	low, high := max(n.Min, -largestNumber), min(n.Max, largestNumber)
	if n.Min == 0 && n.Max == 0 {
		low, high = -largestNumber, largestNumber
	}
	if inRange := low <= n.Rest && n.Rest <= high; !inRange {
		k.refuse("number %q rests at %v, outside its range of %v to %v: correct Rest, Min or Max", n.Name, n.Rest, n.Min, n.Max)
	}
	k.numbers[n.Name] = len(k.channels)
	k.addTrack(n.Name, n.Rest, channel{part: noPart, low: low, high: high, jumps: n.Jumps})
}

// keyableNames returns the names that Keys may have. Tracks, cues and pivots share one set of names in a sheet.
func (k *skeleton) keyableNames() map[string]bool {
	names := map[string]bool{clip.LastsName: true}
	add := func(name string, keyable bool) {
		if _, taken := names[name]; taken {
			k.refuse("the name %q is used twice among its tracks, numbers and cues: rename one", name)
		}
		names[name] = keyable
	}
	for _, p := range k.rig.Parts {
		add(p.Name+pivotX, false)
		add(p.Name+pivotY, false)
	}
	for _, t := range k.tracks {
		add(t.name, true)
	}
	for _, cue := range k.rig.Cues {
		add(cue, true)
	}
	return names
}

func (k *skeleton) checkState(s State, keyable map[string]bool) {
	if _, found := k.states[s.Then]; !found && s.Then != "" {
		k.refuse("state %q goes on to %q, which is no state: add that, or correct the name", s.Name, s.Then)
	}
	if s.Loop && s.Then != "" && s.Then != s.Name {
		k.refuse("state %q has both Loop and Then: keep one", s.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Keys)) {
		if !keyable[name] {
			k.refuse(`state %q has keys for %q, which is no track: use a number, a cue, "(lasts)", or a part's name and one of `+
				`/x, /y, /rotation, /scale, /scale x, /scale y, /alpha, /tint and, with a sprite, /cell`, s.Name, name)
		}
		for _, key := range s.Keys[name] {
			if key.At < 0 {
				k.refuse("state %q has a key of %q at %v: a state begins at 0, so use 0 or more", s.Name, name, key.At)
			}
			if math.IsNaN(key.Value) {
				k.refuse("state %q has a key of %q that is NaN: check the arithmetic that gave it", s.Name, name)
			}
		}
	}
}

// lookUp returns what a name stands for, and panics if the rig lacks it.
func (k *skeleton) lookUp(call, noun string, index map[string]int, name string) int {
	i, found := index[name]
	if !found {
		panic(fmt.Sprintf("%s: rig %q has no %s %q: add it to the rig, or use one of %q",
			call, k.rig.Name, noun, name, slices.Sorted(maps.Keys(index))))
	}
	return i
}
