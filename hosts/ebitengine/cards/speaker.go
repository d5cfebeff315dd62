package main

import (
	"bytes"
	"io"
	"log"

	"github.com/ebitengine/oto/v3"

	"github.com/coframe/coframe/examples/cards"
)

// newSpeaker uses Oto, which is under Ebitengine's package audio. That package would end the game on a machine with no sound device.
func newSpeaker() cards.Speaker {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: 22050, ChannelCount: 1, Format: oto.FormatSignedInt16LE})
	if err == nil {
		<-ready
		err = device.Err()
	}
	if err != nil {
		log.Print("playing with no sound: ", err)
		return func(string, []byte) func() { return func() {} }
	}
	return func(_ string, wav []byte) func() {
		const headerSize = 44
		player := device.NewPlayer(bytes.NewReader(wav[headerSize:]))
		return func() {
			_, _ = player.Seek(0, io.SeekStart) // which a bytes.Reader always can
			player.Play()
		}
	}
}
