package localapi

import (
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"errand/backend/api"
)

// problem is an api.Error on the wire, with its HTTP status.
type problem struct {
	Code    api.Code `json:"code"`
	Message string   `json:"message"`
	status  int
}

func (p *problem) Error() string  { return p.Message }
func (p *problem) GetStatus() int { return p.status }

func problemOf(err error) *problem {
	e := api.AsError(err)
	status, ok := map[api.Code]int{
		api.BadArgs: http.StatusBadRequest, api.NotFound: http.StatusNotFound, api.TooLarge: http.StatusRequestEntityTooLarge,
		api.Stale: http.StatusConflict, api.Busy: http.StatusConflict, api.Timeout: http.StatusGatewayTimeout,
		api.NoBrowser: http.StatusServiceUnavailable, api.NoModel: http.StatusServiceUnavailable,
		api.Internal: http.StatusInternalServerError,
	}[e.Code]
	if !ok {
		status = http.StatusUnprocessableEntity
	}
	return &problem{e.Code, e.Message, status}
}

func writeError(w http.ResponseWriter, err error) { problemOf(err).write(w) }

func (p *problem) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(p.status)
	_ = json.NewEncoder(w).Encode(p) // it fails only if the client has gone
}

// huma words its own refusals through a package variable, so this is where
// they get the shape of every other error.
func init() { //nolint:gochecknoinits // see above
	huma.NewError = func(status int, message string, details ...error) huma.StatusError {
		for _, detail := range details {
			if d, ok := detail.(*huma.ErrorDetail); ok { //nolint:errorlint // huma passes them unwrapped
				message += "; " + d.Location + ": " + d.Message
			}
		}
		p := &problem{api.BadArgs, "The request was refused: " + message + ".", status}
		if status == http.StatusRequestEntityTooLarge {
			p.Code = api.TooLarge
		} else if status >= http.StatusInternalServerError {
			p.Code = api.Internal
		}
		return p
	}
}
