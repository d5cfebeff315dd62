// Package e2e holds only tests, which drive the preview page in Chromium. To renew the manual's pictures:
//
//	go test ./e2e -run Example -pictures ../../docs
package e2e
