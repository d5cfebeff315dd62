package co_test

import (
	"errors"
	"testing"
	"time"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

const (
	frame = time.Second / 60
	ms    = time.Millisecond
)

type yielder = func(wait.Instruction) bool

var errBoom = errors.New("boom")

func TestMain(m *testing.M) { testkit.Main(m, 300) }
