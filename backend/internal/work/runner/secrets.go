package runner

import (
	"slices"

	"errand/backend/api"
	"errand/backend/internal/system/lift"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
)

// withHandles moves the secrets in a new run's goal and address to its set.
func withHandles(secrets *secret.Set, record api.Run) api.Run {
	named := site.Named(record.Goal)
	record.URL = lift.Address(secrets, record.URL)
	record.Goal = lift.Goal(secrets, record.Goal)
	// A password that reads like a host names no site.
	still := site.Named(record.Goal)
	record.Grants = slices.DeleteFunc(slices.Clone(record.Grants), func(s string) bool {
		return slices.Contains(named, s) && !slices.Contains(still, s)
	})
	return record
}

// holdSecrets has all that writes a run's records redact them.
func (r *Runner) holdSecrets(runID string, secrets *secret.Set) {
	r.History.Secrets.Hold(runID, secrets)
	r.Trail.Secrets.Hold(runID, secrets)
}

func (r *Runner) forgetSecrets(runID string) {
	r.History.Secrets.Forget(runID)
	r.Trail.Secrets.Forget(runID)
}
