package tween

import (
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// A saved game holds a motion's values as text: each number, bool or quoted string that the value is made of, with
// spaces between them. A slice begins with its length. JSON would not do, since it has no infinity, drops private
// fields, and calls the user's methods. Players keep this text, so its form must not change.

// textOf returns the text of v, or "" if v holds a pointer, a map or anything else that has no text.
func textOf[T any](v T) string {
	var words []string
	ok := eachScalar(reflect.ValueOf(&v).Elem(), func(v reflect.Value) bool {
		word := scalarText(v)
		words = append(words, word)
		return word != ""
	})
	if !ok {
		return ""
	}
	return strings.Join(words, " ")
}

// readText undoes textOf, and reports whether text is that of a T.
func readText[T any](text string, into *T) bool {
	var fresh T
	ok := text != "" && eachScalar(reflect.ValueOf(&fresh).Elem(), func(v reflect.Value) bool {
		word, err := strconv.QuotedPrefix(text)
		if err != nil {
			word, _, _ = strings.Cut(text, " ")
		}
		text = strings.TrimPrefix(text[len(word):], " ")
		return setScalar(v, word, len(text))
	})
	*into = fresh
	return ok && text == ""
}

// eachScalar calls visit for each part of v that is no struct or array, until that returns false.
// It visits a slice, and then its elements. v must be addressable.
func eachScalar(v reflect.Value, visit func(reflect.Value) bool) bool {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			settable := reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem() // also if it is private
			if !eachScalar(settable, visit) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && !visit(v) {
			return false
		}
		for i := range v.Len() {
			if !eachScalar(v.Index(i), visit) {
				return false
			}
		}
		return true
	}
	return visit(v)
}

func scalarText(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.Kind() == reflect.String:
		return strconv.QuoteToASCII(v.String())
	case v.Kind() == reflect.Slice:
		return strconv.Itoa(v.Len())
	}
	return ""
}

// setScalar undoes scalarText. It refuses a slice longer than mostElements, which the rest of the text could not fill.
func setScalar(v reflect.Value, word string, mostElements int) bool {
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(word, 10, v.Type().Bits())
		v.SetInt(n)
		return err == nil
	case v.CanUint():
		n, err := strconv.ParseUint(word, 10, v.Type().Bits())
		v.SetUint(n)
		return err == nil
	case v.CanFloat():
		n, err := strconv.ParseFloat(word, v.Type().Bits())
		v.SetFloat(n)
		return err == nil
	case v.Kind() == reflect.Bool:
		v.SetBool(word == "true")
		return word == "true" || word == "false"
	case v.Kind() == reflect.String:
		text, err := strconv.Unquote(word)
		v.SetString(text)
		return err == nil
	case v.Kind() == reflect.Slice:
		n, err := strconv.Atoi(word)
		if err != nil || n < 0 || n > mostElements {
			return false
		}
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		return true
	}
	return false
}
