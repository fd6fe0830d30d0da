package settings

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"errand/backend/api"
)

// AddRule stores a rule and returns it with its ID. The same rule twice is one rule.
func (s *Store) AddRule(ctx context.Context, rule api.Rule) (api.Rule, error) {
	rule.ID = ""
	data, _ := json.Marshal(rule) // strings always encode
	sum := sha256.Sum256(data)
	rule.ID = hex.EncodeToString(sum[:6])
	return rule, s.Update(ctx, func(all *Settings) {
		if !slices.ContainsFunc(all.Rules, func(r api.Rule) bool { return r.ID == rule.ID }) {
			all.Rules = append(all.Rules, rule)
		}
	})
}
