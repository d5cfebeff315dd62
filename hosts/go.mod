module github.com/coframe/coframe/hosts

go 1.26

require (
	charm.land/bubbletea/v2 v2.2.0
	gioui.org v0.10.3
	github.com/chromedp/chromedp v0.24.0
	github.com/coframe/coframe v0.0.0
	github.com/stretchr/testify v1.12.1
)

replace github.com/coframe/coframe => ../
