// Package e2e holds only tests, which drive the preview page in Chromium and Firefox. To renew the manual's pictures:
//
//	go test -C e2e -run 'Example|Attack' -pictures ../docs
package e2e
