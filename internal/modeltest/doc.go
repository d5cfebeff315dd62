// Package modeltest holds only a test: random programs are run by the scheduler and by a
// small, slow interpreter, and their logs must match. For a longer run than the default:
//
//	go test ./internal/modeltest -run Matches -timeout 0 -rapid.checks 1000000 -rapid.seed 7
package modeltest
