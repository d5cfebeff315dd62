package preview

import (
	"cmp"
	"net/url"
	"strings"
)

// parseQuery is url.ParseQuery for any number of parameters. In a program at go 1.24 or later that function refuses
// more than 10,000, and a draft has one for each value. The size of a request is limited instead.
func parseQuery(text string) (query url.Values, firstErr error) {
	query = url.Values{}
	for text != "" {
		var parameter string
		parameter, text, _ = strings.Cut(text, "&")
		one, err := url.ParseQuery(parameter)
		firstErr = cmp.Or(firstErr, err)
		for name, values := range one {
			query[name] = append(query[name], values...)
		}
	}
	return query, firstErr
}
