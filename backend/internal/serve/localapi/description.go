package localapi

import (
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"errand/backend/internal/model/supply"
	"errand/backend/internal/serve/phone"
	"errand/backend/internal/store/logins"
	"errand/backend/internal/store/memory"
	"errand/backend/internal/store/sheets"
	"errand/backend/internal/system/sheet"
	"errand/backend/internal/work/bench"
	"errand/backend/internal/work/bench/trial"
	"errand/backend/internal/work/lend"
	"errand/backend/internal/work/recall"
	"errand/backend/internal/work/record"
	"errand/backend/internal/work/rows"
	"errand/backend/internal/work/schedule"
	"errand/backend/internal/work/watch"
)

// OpenAPI returns the description of the typed routes.
func (s *Server) OpenAPI() *huma.OpenAPI {
	whole := newAPI(http.NewServeMux())
	for _, add := range s.typed {
		add(whole)
	}
	// No route carries a phone's messages, but the phone page's types are generated with the rest.
	described := whole.OpenAPI().Components
	described.RequestBodies = map[string]*huma.RequestBody{}
	for _, t := range []reflect.Type{reflect.TypeFor[phone.Request](), reflect.TypeFor[phone.Message]()} {
		content := map[string]*huma.MediaType{"application/json": {Schema: described.Schemas.Schema(t, true, "")}}
		described.RequestBodies[schemaName(t, "")] = &huma.RequestBody{Content: content}
	}
	return whole.OpenAPI()
}

// prefixed are the packages whose types bear the package's name in the description.
var prefixed = strings.Fields("space python reader sight voice accounts pay folder capture inspect skills servers custom hooks profiles")

// schemaName names a type in the description, where those of all packages share one list.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t {
	case reflect.TypeFor[supply.Status]():
		return "ModelStatus"
	case reflect.TypeFor[record.Status]():
		return "Recording"
	case reflect.TypeFor[record.Line]():
		return "RecordedStep"
	case reflect.TypeFor[watch.Entry]():
		return "Watched"
	case reflect.TypeFor[problem]():
		return "Error"
	}
	if t.PkgPath() == reflect.TypeFor[phone.Status]().PkgPath() {
		return "Phone" + t.Name()
	}
	if t.PkgPath() == reflect.TypeFor[memory.Note]().PkgPath() || t.PkgPath() == reflect.TypeFor[recall.Status]().PkgPath() {
		return "Memory" + t.Name()
	}
	if t.PkgPath() == reflect.TypeFor[schedule.Task]().PkgPath() {
		return "Schedule" + strings.TrimPrefix(t.Name(), "Schedule")
	}
	if t.PkgPath() == reflect.TypeFor[trial.Status]().PkgPath() {
		return "Trial" + t.Name()
	}
	if strings.HasPrefix(t.PkgPath(), reflect.TypeFor[bench.Request]().PkgPath()) {
		return "Bench" + t.Name()
	}
	if t.PkgPath() == reflect.TypeFor[logins.Draft]().PkgPath() {
		return "Login" + t.Name()
	}
	if t.PkgPath() == reflect.TypeFor[lend.Status]().PkgPath() {
		return "Loan" + t.Name()
	}
	if name := path.Base(t.PkgPath()); slices.Contains(prefixed, name) {
		title := strings.ToUpper(name[:1]) + name[1:]
		return title + strings.TrimPrefix(t.Name(), title)
	}
	if ofSheets(t) {
		return "Sheet" + t.Name()
	}
	return huma.DefaultSchemaNamer(t, hint)
}

// ofSheets reports whether a type is of the packages behind the routes for files of rows, whose short names others have too.
func ofSheets(t reflect.Type) bool {
	return slices.ContainsFunc([]any{rows.Request{}, sheets.Row{}, sheet.Answer{}}, func(own any) bool { return reflect.TypeOf(own).PkgPath() == t.PkgPath() })
}
