// Package recipes holds the code of the manual's page of recipes, each beside the test that checks it.
package recipes
