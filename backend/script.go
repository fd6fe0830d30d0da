package backend

import (
	"io"

	"errand/backend/api"
	"errand/backend/internal/model/planner"
)

// ReadScript reads the calls of a scripted planner: a JSON array of {"tool": …, "args": {…}}.
func ReadScript(r io.Reader) ([]api.Call, error) {
	data, err := io.ReadAll(io.LimitReader(r, planner.MaxScript+1))
	if err != nil {
		return nil, api.Errorf(api.BadArgs, "The script cannot be read (%v). Check the path.", err)
	}
	return planner.ParseScript(data)
}
