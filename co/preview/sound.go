package preview

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
)

// A sound is a file, and the frames at which the scene has played it.
type sound struct {
	file   []byte
	frames []int
}

// Sound returns a function to give to the game's code in place of the one that plays a sound. Each call of it is a
// waveform on the timeline at that frame, and is heard there while the page plays. Call it from the scene's own tasks,
// cues and actions.
//
// The file is of any kind that browsers play, such as WAV, Ogg or MP3. It is not copied, so load it once, outside Setup.
// One that cannot be decoded is a notice on the page. Sounds of one name share a row, and a later Sound replaces the file.
func (st *Stage) Sound(name string, file []byte) func() {
	s := &sound{}
	if i := find(st.sounds, name); i >= 0 {
		s = st.sounds[i].value
	}
	s.file = file
	st.sounds = put(st.sounds, name, s)
	return func() {
		if len(s.frames) == 0 || s.frames[len(s.frames)-1] != st.replay.frame { // many at once would only be louder
			s.frames = append(s.frames, st.replay.frame)
		}
	}
}

type soundReply struct {
	Name    string `json:"name"`
	Version string `json:"version"` // changes when the file does
	Frames  []int  `json:"frames"`
}

func (st *Stage) describeSounds() (replies []soundReply) {
	for _, s := range st.sounds {
		version := fmt.Sprintf("%d-%x", len(s.value.file), crc32.ChecksumIEEE(s.value.file))
		replies = append(replies, soundReply{s.name, version, append([]int{}, s.value.frames...)})
	}
	return replies
}

// serveSound answers get=sound with the file of the named sound. It plays the whole scene, which may give it at any time.
func serveSound(w http.ResponseWriter, req *http.Request, v variant) error {
	name := req.URL.Query().Get("name")
	r := v.newReplay(req.Context(), ignoreReadings{})
	err := r.run(func() error { return r.playToEnd(func() {}) })
	i := find(r.stage.sounds, name)
	if i < 0 {
		return cmp.Or(err, fmt.Errorf("it has no sound %q", name))
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(r.stage.sounds[i].value.file) // it fails only if the client has gone
	return nil
}
