package cards

import (
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// A Speaker is given each sound once, as a WAV file of 16-bit mono at 22,050 samples a second. It returns the
// function that plays it. preview.Stage.Sound is one.
type Speaker func(name string, wav []byte) (play func())

const sampleRate = 22050

// A tone swells until its peak, and dies away.
type tone struct {
	peak, length float64   // in seconds
	hiss         float64   // the share that is noise
	glide        float64   // in octaves, over the whole length
	notes        []float64 // in hertz, one after another
}

var wavs = sync.OnceValue(func() map[string][]byte {
	return map[string][]byte{
		"horn":    tone{0.3, 1.2, 0, 0, []float64{196, 294, 294}}.wav(),
		"deal":    tone{0.01, 0.07, 0.8, 1, []float64{900}}.wav(),
		"slash":   tone{0.12, 0.28, 0.85, -2, []float64{1400}}.wav(),
		"thud":    tone{0.004, 0.22, 0.3, -2, []float64{170}}.wav(),
		"clang":   tone{0.004, 0.35, 0.1, 0, []float64{988, 1319, 1319, 1319}}.wav(),
		"zap":     tone{0.2, 0.5, 0.25, 3, []float64{180}}.wav(),
		"chime":   tone{0.05, 0.5, 0, 0, []float64{659, 784, 1047, 1319}}.wav(),
		"growl":   tone{0.15, 0.55, 0.3, -0.5, []float64{98}}.wav(),
		"faint":   tone{0.02, 0.5, 0.1, -3, []float64{600}}.wav(),
		"victory": tone{0.4, 1.3, 0, 0, []float64{392, 523, 659, 784, 784, 784}}.wav(),
		"defeat":  tone{0.3, 1.5, 0, 0, []float64{311, 294, 277, 262, 262}}.wav(),
	}
})

func loadSounds(speaker Speaker) map[string]func() {
	sounds := map[string]func(){}
	for _, name := range slices.Sorted(maps.Keys(wavs())) {
		sounds[name] = speaker(name, wavs()[name])
	}
	return sounds
}

func (t tone) wav() []byte {
	samples := make([]int16, int(t.length*sampleRate))
	noise, phase := rand.New(rand.NewPCG(1, 1)), 0.0
	for i := range samples {
		at, share := float64(i)/sampleRate, float64(i)/float64(len(samples))
		phase += 2 * math.Pi * t.notes[i*len(t.notes)/len(samples)] * math.Exp2(t.glide*share) / sampleRate
		wave := (1-t.hiss)*(0.7*math.Sin(phase)+0.3*math.Sin(3*phase)) + t.hiss*(2*noise.Float64()-1)
		loudness := min(at/t.peak, (t.length-at)/(t.length-t.peak))
		samples[i] = int16(12000 * wave * loudness * loudness)
	}
	return encodeWAV(samples)
}

func encodeWAV(samples []int16) []byte {
	const pcm, channels, bytesPerSample = 1, 1, 2
	u16, u32 := binary.LittleEndian.AppendUint16, binary.LittleEndian.AppendUint32
	size := uint32(bytesPerSample * len(samples))
	file := u32(append(u32([]byte("RIFF"), 36+size), "WAVEfmt "...), 16)
	file = u32(u32(u16(u16(file, pcm), channels), sampleRate), sampleRate*bytesPerSample)
	file = u32(append(u16(u16(file, bytesPerSample), 8*bytesPerSample), "data"...), size)
	for _, sample := range samples {
		file = u16(file, uint16(sample))
	}
	return file
}
