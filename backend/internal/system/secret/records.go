package secret

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"errand/backend/internal/system/lazy"
)

// Runs knows the secrets of each run that has not ended. Its zero value knows none.
type Runs struct {
	sets sync.Map
	// barred are kept out of the records of every run.
	barred Set
}

// mostBarred bounds the work that each record takes. Past it, the oldest are forgotten.
const mostBarred = 300

// Bar keeps a text out of the records of every run, with a note in its place. No run knows of it, so none can type it by a handle.
func (r *Runs) Bar(text, note string) {
	r.barred.mu.Lock()
	defer r.barred.mu.Unlock()
	if all := r.barred.secrets; !slices.ContainsFunc(all, func(k kept) bool { return k.Text == text }) {
		r.barred.secrets = all[max(0, len(all)-mostBarred+1):]
		r.barred.secrets = append(r.barred.secrets, kept{Secret{Handle: note, Text: text, Kind: Code}, formsOf(text, Code, false)})
	}
}

// Hold makes set the run's secrets, until Forget.
func (r *Runs) Hold(runID string, set *Set) { r.sets.Store(runID, set) }

// Forget drops a run's secrets.
func (r *Runs) Forget(runID string) { r.sets.Delete(runID) }

// Of returns what a run's records may not hold, or nil.
func (r *Runs) Of(runID string) *Set {
	held, _ := r.sets.Load(runID)
	set, _ := held.(*Set)
	if barred := r.barred.kept(); len(barred) > 0 {
		return &Set{secrets: slices.Concat(set.kept(), barred)}
	}
	return set
}

// redactName is Redact for a key or an id, which is no secret just because a password is the same word.
func (s *Set) redactName(name string) string {
	if known, ok := s.Resolve(name); ok && common(known.Text) {
		return name
	}
	return s.Redact(name)
}

// scalar matches a string, with the colon after it if it is a key, or a number.
var scalar = lazy.Regexp(`("(?:[^"\\]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*`)

// RedactJSON is Redact for the strings and numbers of a JSON value, which stays valid and keeps its order.
func (s *Set) RedactJSON(data []byte) []byte { return s.redactJSON(data, false) }

// RedactSchema is RedactJSON for a JSON Schema, whose keywords and limits stay.
func (s *Set) RedactSchema(data []byte) []byte { return s.redactJSON(data, true) }

func (s *Set) redactJSON(data []byte, allNames bool) []byte {
	if len(s.kept()) == 0 || len(data) == 0 {
		return data
	}
	if !json.Valid(data) {
		return []byte(s.Redact(string(data)))
	}
	return scalar().ReplaceAllFunc(data, func(token []byte) []byte {
		literal, isKey := bytes.CutSuffix(token, []byte(":"))
		text, redact := string(literal), s.Redact
		if literal[0] == '"' {
			_ = json.Unmarshal(literal, &text) // the whole is valid
		}
		if isKey || allNames {
			redact = s.redactName
		}
		if clean := redact(text); clean != text {
			return append([]byte(`"`+inJSON(clean)+`"`), token[len(literal):]...)
		}
		return token
	})
}

// Redacted returns a copy of a record with no secret in its text or its raw
// JSON, however deep. Numbers, times and values of named string types stay.
func Redacted[T any](s *Set, record T) T {
	if len(s.kept()) > 0 {
		s.redactValue(reflect.ValueOf(&record).Elem(), s.Redact)
	}
	return record
}

// nameFields are the fields of records that code reads, and not people.
var nameFields = []string{"ID", "RunID", "Tool", "Digest", "Site", "Grants", "Private", "Profile", "Surface", "Role", "Secret"}

// redactValue redacts v in place, after copying whatever it shares with the caller's record.
func (s *Set) redactValue(v reflect.Value, redact func(string) string) {
	cleanCopy := func(of reflect.Value) reflect.Value {
		c := reflect.New(of.Type()).Elem()
		c.Set(of)
		s.redactValue(c, redact)
		return c
	}
	switch kind := v.Kind(); {
	case v.IsZero():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(redact(v.String()))
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes(s.RedactJSON(v.Bytes()))
	case kind == reflect.Interface:
		v.Set(cleanCopy(v.Elem()))
	case kind == reflect.Pointer:
		v.Set(cleanCopy(v.Elem()).Addr())
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			s.redactValue(v.Index(i), redact)
		}
	case kind == reflect.Map:
		clean := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			if key.Type() == reflect.TypeFor[string]() {
				key = reflect.ValueOf(s.redactName(key.String()))
			}
			clean.SetMapIndex(key, cleanCopy(value))
		}
		v.Set(clean)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && slices.Contains(nameFields, field.Name) {
				s.redactValue(v.Field(i), s.redactName)
			} else if field.IsExported() {
				s.redactValue(v.Field(i), s.Redact)
			}
		}
	}
}
