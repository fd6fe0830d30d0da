package doctor

import (
	"errand/backend/api"
	"errand/backend/internal/browser/host"
)

// ownBrowsers checks the user's own browsers. Errand needs none, so one that was never set up is no finding.
func (d Doctor) ownBrowsers() []api.Check {
	var checks []api.Check
	linked := map[string]bool{}
	for _, p := range d.Everyday.Profiles() {
		linked[p.Arm.Kind()] = true
		check := api.Check{Name: "Profile " + p.Name, Health: api.Healthy, Detail: "It is linked."}
		if p.Problem != "" {
			check.Health, check.Fix = api.Limited, p.Problem
		}
		checks = append(checks, check)
	}
	for _, why := range d.Everyday.Problems() {
		checks = append(checks, api.Check{Name: "Your own browser", Health: api.Limited, Detail: "Its extension was refused.", Fix: why})
	}
	for _, in := range d.Everyday.List() {
		check := api.Check{Name: "Your own " + in.Name, Health: api.Limited, Detail: "It is registered, and not linked."}
		switch {
		case in.Registered == host.Unregistered || linked[in.Kind]:
			continue
		case in.Registered == host.Elsewhere:
			check.Detail, check.Fix = "It is registered for another data folder.", "Run `errand browser register` to link it to this one."
		case in.Problem != "":
			check.Fix = in.Problem
		default:
			check.Fix = "Open it, and check that the extension is installed and switched on. `errand browser register` says how."
		}
		checks = append(checks, check)
	}
	return checks
}
