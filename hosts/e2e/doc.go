// Package e2e holds only a test, which drives the preview page in Chromium. To renew the manual's screenshot:
//
//	go test ./e2e -run Example -screenshot ../../docs/preview.png
package e2e
