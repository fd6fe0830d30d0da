package settings

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/publicsuffix"

	"errand/backend/api"
	"errand/backend/internal/system/site"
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

// DeleteRule removes a rule, and returns it.
func (s *Store) DeleteRule(ctx context.Context, id string) (rule api.Rule, err error) {
	err = s.Update(ctx, func(all *Settings) {
		if i := slices.IndexFunc(all.Rules, func(r api.Rule) bool { return strings.EqualFold(r.ID, strings.TrimSpace(id)) }); i >= 0 {
			rule = all.Rules[i]
			all.Rules = slices.Delete(all.Rules, i, i+1)
		}
	})
	if err == nil && rule.ID == "" {
		err = api.Errorf(api.NotFound, "There is no rule %.40q. `errand rule list` shows them.", id)
	}
	return rule, err
}

// RuleHost turns a site as people type it into the Host of a Never rule: in
// lower-case ASCII, without "www.", and with a port only for an IP address or localhost.
func RuleHost(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	wrong := api.Errorf(api.BadArgs, "%.100q is not a site. Write one like shop.example, or paste an address.", typed)
	// The hosts below one are covered anyway.
	address, err := site.Resolve(strings.TrimLeft(strings.Replace(typed, "://*.", "://", 1), "*."), "")
	if err != nil || site.Of(address) == "" {
		return "", wrong
	}
	u, err := whatwg.Parse(address)
	if err != nil {
		return "", wrong
	}
	host := strings.TrimSuffix(u.Hostname(), ".")
	if u.IsIPv4() || u.IsIPv6() || host == "localhost" {
		return site.Of(address), nil
	}
	// A rule made of "facebook" or an email address would look like protection, and give none.
	mistaken := !strings.Contains(typed, "://") && (!strings.Contains(host, ".") || u.Username() != "")
	if mistaken || len(host) > 253 || strings.Contains(host, "..") || strings.Contains(host, "*") || host == "" {
		return "", wrong
	}
	if domain, _ := publicsuffix.EffectiveTLDPlusOne(host); domain == host { // "www.com" is not all of .com
		return host, nil
	}
	return strings.TrimPrefix(host, "www."), nil
}
