package localapi

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/store/settings"
	"errand/backend/internal/tools/execute"
	"errand/backend/internal/tools/kit"
)

const longestPattern = 500

// Subject names what a rule is about: a site as people type it, or a tool, perhaps with a pattern for its arguments.
type Subject struct {
	Site    string `json:"site,omitempty"`
	Tool    string `json:"tool,omitempty"`
	Pattern string `json:"pattern,omitempty"`
}

// toolNames lists every tool that a rule may name.
func (s *Server) toolNames(ctx context.Context) []string {
	return append(kit.NamesOf(s.Tools), kit.Names(ctx, s.Kits)...)
}

// allowable lists the tools that an Allow rule may name.
func (s *Server) allowable(ctx context.Context) []string {
	return append([]string{execute.Name}, kit.Names(ctx, kit.Outside(s.Kits))...)
}

func (s *Server) addNever(ctx context.Context, in *withBody[Subject]) (_ WordedRule, err error) {
	rule := api.Rule{Kind: api.Never}
	switch {
	case (in.Body.Site == "") == (strings.TrimSpace(in.Body.Tool) == ""):
		err = api.Errorf(api.BadArgs, "A Never rule names one site or one tool. Give one of the two.")
	case in.Body.Site == "":
		rule, err = toolRule(api.Never, in.Body, s.toolNames(ctx))
	case in.Body.Pattern != "":
		err = api.Errorf(api.BadArgs, "A pattern goes with a tool, and not with a site.")
	default:
		rule.Host, err = settings.RuleHost(in.Body.Site)
	}
	if err != nil {
		return WordedRule{}, err
	}
	return s.addRule(ctx, rule)
}

func (s *Server) addAllow(ctx context.Context, in *withBody[Subject]) (WordedRule, error) {
	if in.Body.Site != "" {
		return WordedRule{}, api.Errorf(api.BadArgs, "A step on a site is allowed on its card, by “Always allow”.")
	}
	rule, err := toolRule(api.Allow, in.Body, s.allowable(ctx))
	if err == nil && rule.Tool == execute.Name && rule.Pattern == "" {
		err = api.Errorf(api.BadArgs, "Say which commands to allow, with a pattern such as `git log *`.")
	}
	if err != nil {
		return WordedRule{}, err
	}
	return s.addRule(ctx, rule)
}

// toolRule reads a rule about one of the tools. It takes "exec(git log *)" too, and Claude Code's names.
func toolRule(kind api.RuleKind, about Subject, tools []string) (api.Rule, error) {
	name, pattern := strings.TrimSpace(about.Tool), strings.TrimSpace(about.Pattern)
	if before, within, is := strings.Cut(name, "("); is && pattern == "" && strings.HasSuffix(within, ")") {
		name, pattern = strings.TrimSpace(before), strings.TrimSpace(strings.TrimSuffix(within, ")"))
	}
	if utf8.RuneCountInString(pattern) > longestPattern || strings.ContainsAny(pattern, "\r\n") {
		return api.Rule{}, api.Errorf(api.BadArgs, "A pattern is one line of %d characters at most.", longestPattern)
	}
	if name = strings.TrimPrefix(name, "mcp__"); strings.EqualFold(name, "bash") {
		name = execute.Name
	}
	if strings.EqualFold(name, execute.Name) { // its one argument needs no name, and no line would fit with that
		pattern = strings.TrimPrefix(pattern, "command=")
	}
	known := slices.Clone(tools)
	for _, t := range tools {
		if server, _, is := strings.Cut(t, "__"); is {
			known = append(known, server+"__*")
		}
	}
	i := slices.Index(known, name)
	if i < 0 {
		i = slices.IndexFunc(known, func(t string) bool { return strings.EqualFold(t, name) })
	}
	if i < 0 {
		what := map[api.RuleKind]string{api.Never: "There is no tool %.60q.", api.Allow: "%.60q is no tool that a rule can allow."}[kind]
		return api.Rule{}, api.Errorf(api.BadArgs, what+" The tools are %.600s.", name, strings.Join(tools, ", "))
	}
	return api.Rule{Kind: kind, Tool: known[i], Pattern: pattern}, nil
}

func (s *Server) addRule(ctx context.Context, rule api.Rule) (WordedRule, error) {
	rule, err := s.Settings.AddRule(ctx, rule)
	if err != nil {
		return WordedRule{}, err
	}
	return worded(rule), s.noteSetting(ctx, "Added the rule: "+cards.Describe(rule), rule)
}
