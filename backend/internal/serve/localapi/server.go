// Package localapi is the one API that every face uses. The /v1 routes are
// public and stay; the /ui routes serve Errand's own faces and may change. It
// holds no logic but that of HTTP.
package localapi

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"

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
	// typed add each typed route to an API.
	typed []func(huma.API)
}

// New returns the Server for the parts.
func New(parts Parts) *Server {
	s := &Server{Parts: parts, routes: http.NewServeMux()}
	s.Presence.changes = parts.Changes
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
