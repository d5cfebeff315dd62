package session_test

import (
	"embed"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// samples are a folder, and what Save returned, in format 1. They may never change: every release must resume them.
// The tape has a checkpoint, a sheet and its reload, inputs, hashes, and a Once that succeeded, failed and was interrupted.
//
//go:embed testdata/format-1
var samples embed.FS

const sampleLook = "frame 87 {2 2047 déclined} 35.705882352941174 11"

func sample(t *testing.T, name string) []byte {
	data, err := samples.ReadFile("testdata/format-1/" + name)
	require.NoError(t, err)
	return data
}

func TestTheStoredSaveLoads(t *testing.T) {
	h := inMemory(t)
	require.NoError(t, h.Load(sample(t, "saved.tape")))
	assert.Equal(t, sampleLook, h.catchUp().look())
	assert.Zero(t, h.purchases.Load())
}
