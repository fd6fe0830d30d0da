// Package localapi is the one API that every face uses. The /v1 routes are
// public and stay; the /ui routes serve Errand's own faces and may change. It
// holds no logic but that of HTTP.
package localapi

import (
	"context"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"errand/backend/api"
	"errand/backend/internal/browser/everyday"
	"errand/backend/internal/browser/follow"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/browser/shares"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/model/embed"
	"errand/backend/internal/model/supply"
	"errand/backend/internal/serve/notices"
	"errand/backend/internal/serve/phone"
	"errand/backend/internal/store/history"
	"errand/backend/internal/store/logins"
	"errand/backend/internal/store/memory"
	"errand/backend/internal/store/routines"
	"errand/backend/internal/store/settings"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/pulse"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/work/bench"
	"errand/backend/internal/work/bench/trial"
	"errand/backend/internal/work/demo"
	"errand/backend/internal/work/lend"
	"errand/backend/internal/work/recall"
	"errand/backend/internal/work/record"
	"errand/backend/internal/work/routine"
	"errand/backend/internal/work/rows"
	"errand/backend/internal/work/runner"
	"errand/backend/internal/work/schedule"
	"errand/backend/internal/work/watch"
)

// Parts are what the routes reach.
type Parts struct {
	About       About
	Runner      *runner.Runner
	Schedules   *schedule.Scheduler
	History     *history.History
	Routines    *routines.Store
	Shelf       *routine.Shelf
	Sheets      *rows.Clerk
	Cards       *cards.Desk
	Trail       *trail.Trail
	Vault       *vault.Vault
	Logins      *logins.Store
	Settings    *settings.Store
	Models      *supply.Supply
	Embed       *embed.Model
	Memory      *recall.Memory
	Browser     *profile.Profile
	Everyday    *everyday.Roster
	Follow      *follow.Hub
	Recorder    *record.Recorder
	Watch       *watch.Log
	Loans       *lend.Book
	Shares      *shares.Shares
	Switchboard *link.Switchboard
	Notices     *notices.Notifier
	Bench       *bench.Bench
	Trial       *trial.Trial
	Demos       *demo.Sites
	Phones      *phone.Roster
	Changes     *pulse.Pulse
	Tools       []api.Tool
	// Kits hold the tools beyond the page, which only the planner has.
	Kits   []kit.Kit
	Doctor func(context.Context) []api.Check
	SpaceParts
	PythonParts
	SightParts
	VoiceParts
	AccountsParts
	PayParts
	FolderParts
	InspectParts
	SkillsParts
	ServersParts
	CustomParts
	HooksParts
	ProfilesParts
	DataParts
}

// Server holds the routes.
type Server struct {
	Parts
	// Presence counts the clients that keep the backend alive.
	Presence Presence

	window, tray seat
	trayShowing  atomic.Bool

	routes *http.ServeMux
	api    huma.API
}

// New returns the Server for the parts.
func New(parts Parts) *Server {
	config := huma.DefaultConfig("Errand", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	s := &Server{Parts: parts, routes: http.NewServeMux()}
	s.Presence.changes = parts.Changes
	s.api = humago.New(s.routes, config)
	s.runRoutes()
	s.conversationRoutes()
	s.routineRoutes()
	s.sheetRoutes()
	s.draftRoutes()
	s.pauseRoutes()
	s.cardRoutes()
	s.permissionRoutes()
	s.trailRoutes()
	s.reportRoutes()
	s.dataRoutes()
	s.windowRoutes()
	s.seatRoutes()
	s.desktopRoutes()
	s.lookRoutes()
	s.noticeRoutes()
	s.browserRoutes()
	s.loanRoutes()
	s.recordRoutes()
	s.modelRoutes()
	s.memoryRoutes()
	s.loginRoutes()
	s.phoneRoutes()
	s.benchRoutes()
	s.trialRoutes()
	s.todayRoutes()
	s.spaceRoutes()
	s.pythonRoutes()
	s.sightRoutes()
	s.voiceRoutes()
	s.accountsRoutes()
	s.payRoutes()
	s.folderRoutes()
	s.inspectRoutes()
	s.skillsRoutes()
	s.serversRoutes()
	s.customRoutes()
	s.hooksRoutes()
	s.profilesRoutes()
	s.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		writeError(w, api.Errorf(api.NotFound, "There is no route %s %s. If Errand was just updated, quit it and start it again.", r.Method, r.URL.Path))
	})
	return s
}

// OpenAPI returns the description of the typed routes.
func (s *Server) OpenAPI() *huma.OpenAPI { return s.api.OpenAPI() }

// Socket returns the handler for the data folder's socket, which only the user can open.
func (s *Server) Socket() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/hold", s.Presence.hold)
	mux.HandleFunc("GET /ui/window", s.hold(&s.window, "Errand's window is open already."))
	mux.HandleFunc("GET /ui/tray", s.hold(&s.tray, "Errand is open already."))
	mux.HandleFunc("GET /ui/arm", s.acceptArm)
	mux.HandleFunc("POST /ui/mcp", s.serveMCP)
	mux.Handle("/", s.routes)
	return mux
}

// prefixed are the packages whose types bear the package's name in the description.
var prefixed = strings.Fields("space python reader sight voice accounts pay folder capture inspect skills servers custom hooks profiles")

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

// reply is a route's answer.
type reply[T any] struct{ Body T }

// withBody is the input of a route that takes nothing but a body.
type withBody[T any] struct{ Body T }

type nothing struct{}

// route registers a typed route, from a pattern such as "GET /v1/runs".
func route[I, O any](s *Server, pattern, summary string, handle func(context.Context, *I) (O, error)) {
	huma.Register(s.api, operation(pattern, summary), func(ctx context.Context, in *I) (*reply[O], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[O]{out}, nil
	})
}

// command registers a route that answers with no content.
func command[I any](s *Server, pattern, summary string, handle func(context.Context, *I) error) {
	huma.Register(s.api, operation(pattern, summary), func(ctx context.Context, in *I) (*struct{}, error) {
		if err := handle(ctx, in); err != nil {
			return nil, problemOf(err)
		}
		return &struct{}{}, nil
	})
}

func operation(pattern, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{Method: method, Path: path, Summary: summary, OperationID: huma.GenerateOperationID(method, path, struct{}{}), MaxBodyBytes: 2 << 20}
}
