package runner

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/system/lift"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
)

// checked returns a request in the form that a run takes, or why none can start from it.
func (r *Runner) checked(req api.RunRequest) (api.RunRequest, error) {
	req.Goal = strings.TrimFunc(req.Goal, func(c rune) bool { return unicode.IsSpace(c) || unicode.In(c, unicode.Cf, unicode.Cc) })
	switch {
	case req.Goal == "":
		return req, api.Errorf(api.BadArgs, "The goal is empty. Say what you want done, such as “Book a table for two on Friday”.")
	case utf8.RuneCountInString(req.Goal) > api.MaxGoal:
		return req, api.Errorf(api.TooLarge, "A goal may hold %d characters at most. Shorten it.", api.MaxGoal)
	case req.URL != "" && req.TabID != 0:
		return req, api.Errorf(api.BadArgs, "Give an address or a tab to start on, not both.")
	}
	if handle := lift.StaleHandle(req.Goal + " " + req.URL); handle != "" {
		return req, api.Errorf(api.BadArgs, "%s stood for a secret of an earlier run, which Errand has not kept. Give the goal again with the secret in its place.", handle)
	}
	if req.URL != "" {
		address, err := site.Resolve(req.URL, "")
		if err != nil {
			problem := api.AsError(err) // which quotes the address
			return req, api.Errorf(problem.Code, "%s", lift.Address(&secret.Set{}, problem.Message))
		}
		if req.URL = address; site.Of(req.URL) == "" {
			return req, api.Errorf(api.BadArgs, "A run starts only on an http or https address.")
		}
	}
	if req.Planner == nil {
		return req, nil
	}
	return req, r.Planners.Check(*req.Planner)
}
