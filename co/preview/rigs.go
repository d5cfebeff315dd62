package preview

import (
	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/internal/sheet"
)

// A rigReply is a rig as the page lists it. Its keys, rest pose, blends and endings are knobs like any others.
type rigReply struct {
	Name   string      `json:"name"`
	Parts  []partReply `json:"parts"`
	States []string    `json:"states"`
}

type partReply struct {
	Name   string `json:"name"`
	Parent string `json:"parent"`
}

func (as *animators) describeRigs() (replies []rigReply) {
	for _, o := range as.outlines {
		reply := rigReply{Name: o.Name, Parts: []partReply{}, States: []string{}}
		for _, part := range o.Parts {
			one := partReply{Name: part.Name}
			if part.Parent >= 0 {
				one.Parent = o.Parts[part.Parent].Name
			}
			reply.Parts = append(reply.Parts, one)
		}
		for _, state := range o.States {
			reply.States = append(reply.States, state.Name)
		}
		replies = append(replies, reply)
	}
	return replies
}

// A rigValue says what a value of the sheet is to a rig.
type rigValue struct {
	Rig   string `json:"rig"`
	State string `json:"state"` // "" for a value of the rest pose
	Part  string `json:"part"`  // "" for a value of no part
	track *rig.Track
}

// values returns the values of the sheet that belong to rigs.
func (as *animators) values() map[sheet.Name]*rigValue {
	all := map[sheet.Name]*rigValue{}
	for _, o := range as.outlines {
		addTrack := func(name, part string, track *rig.Track) {
			for _, s := range o.States {
				all[sheet.Name{Kind: sheet.Track, Name: s.Clip, Track: name}] = &rigValue{o.Name, s.Name, part, track}
			}
		}
		for _, part := range o.Parts {
			atRest := &rigValue{Rig: o.Name, Part: part.Name}
			all[part.PivotX.Name], all[part.PivotY.Name] = atRest, atRest
			for _, track := range part.Tracks {
				all[track.Rest.Name] = atRest
				addTrack(track.Name, part.Name, &track)
			}
		}
		for _, track := range o.Numbers {
			all[track.Rest.Name] = &rigValue{Rig: o.Name}
			addTrack(track.Name, "", &track)
		}
		for _, cue := range append([]string{clip.LastsName}, o.Cues...) {
			addTrack(cue, "", nil)
		}
		for _, s := range o.States {
			ofState := &rigValue{Rig: o.Name, State: s.Name}
			all[s.BlendName], all[s.ThenName] = ofState, ofState
		}
	}
	return all
}

// unlimited is a bound so far out that it only keeps a value finite. The page is not told of it, since it scales a drag by the range.
const unlimited = 1e6

// describe adds to a knob what only its rig knows.
func (rv *rigValue) describe(k *knob, r sheet.Reading, value sheet.Value) {
	k.Owner, k.Go = rv, ""
	if k.Value != k.Default {
		k.Go = goCodeInRig(r, value)
	}
	if t := rv.track; t != nil && t.Kind == clip.Numbers {
		k.Track.Jumps, k.Track.Whole = t.Jumps, t.Whole
		if t.Low > -unlimited {
			k.Track.Low = &t.Low
		}
		if t.High < unlimited {
			k.Track.High = &t.High
		}
	}
}
