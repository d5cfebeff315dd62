package coframe_test

import "time"

const frame = time.Second / 60
