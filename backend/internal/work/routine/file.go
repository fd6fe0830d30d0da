package routine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/system/jsonfile"
)

const fromExport = "Import a file that `errand routine export` wrote."

// Export returns a routine as a file.
func Export(r api.Routine) ([]byte, error) {
	var file bytes.Buffer
	out := json.NewEncoder(&file)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	if err := out.Encode(r); err != nil || file.Len() <= MaxFile {
		return file.Bytes(), err
	}
	return json.Marshal(r)
}

// Import reads a routine's file, in UTF-8 or UTF-16. A name, if given, stands in place of the file's own.
func Import(data []byte, name string) (api.Routine, error) {
	var r api.Routine
	data, err := decoded(data)
	if err != nil {
		return r, err
	}
	var head struct{ Version *float64 }
	if err := json.Unmarshal(data, &head); err != nil {
		return r, misread(data, err)
	}
	switch v := head.Version; {
	case v == nil || *v < 1:
		return r, api.Errorf(api.BadArgs, "The file is not a routine: it has no \"version\" of 1 or more. %s", fromExport)
	case *v > api.RoutineVersion:
		return r, api.Errorf(api.BadArgs, "The file is a routine of version %v, from a newer Errand. This one reads up to version %d. Update Errand to import it.", *v, api.RoutineVersion)
	}
	// A misspelt field, such as that which marks a send, must not pass in silence.
	in := json.NewDecoder(bytes.NewReader(data))
	in.DisallowUnknownFields()
	if err := in.Decode(&r); err != nil {
		return r, misread(data, err)
	}
	r.Name = cmp.Or(name, r.Name)
	return Checked(r)
}

// decoded returns a file's text in UTF-8, with no byte order mark.
func decoded(data []byte) ([]byte, error) {
	if len(data) > MaxFile {
		return nil, api.Errorf(api.TooLarge, "A routine's file may hold 1 MiB at most. Check that you named the right one.")
	}
	data, err := jsonfile.Text(data)
	switch {
	case err != nil:
		return nil, api.Errorf(api.BadArgs, "The file is not text in UTF-8 or UTF-16. Save it as UTF-8.")
	case len(bytes.TrimSpace(data)) == 0:
		return nil, api.Errorf(api.BadArgs, "The file is empty. %s", fromExport)
	}
	return data, nil
}

// misread words a failure to decode a file, with its line where that is known.
func misread(data []byte, err error) error {
	line := func(offset int64) int { return jsonfile.Line(data, int(offset)) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		why, at := syntax.Error(), max(0, syntax.Offset-1)
		if r, _ := utf8.DecodeRune(data[at:]); strings.ContainsRune("“”„‘’", r) {
			why = "a curly quote stands where JSON needs a straight one"
		}
		return api.Errorf(api.BadArgs, "Line %d of the file is not JSON: %s. %s", line(at), why, fromExport)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return api.Errorf(api.BadArgs, "The file is not a routine, which is one JSON object. %s", fromExport)
		}
		want := map[reflect.Kind]string{reflect.String: "text in quotes", reflect.Slice: "a list", reflect.Struct: "an object", reflect.Bool: "true or false"}
		return api.Errorf(api.BadArgs, "On line %d of the file, %q must be %s.", line(wrong.Offset), strings.ToLower(wrong.Field), cmp.Or(want[wrong.Type.Kind()], "a whole number"))
	}
	return api.Errorf(api.BadArgs, "The file is not a routine that this Errand knows (%s). Check the spelling, or update Errand.", cut(strings.TrimPrefix(err.Error(), "json: "), 100))
}
