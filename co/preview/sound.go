package preview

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
	return func() { s.frames = append(s.frames, *st.frame) }
}
