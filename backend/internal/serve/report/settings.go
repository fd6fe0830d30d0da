package report

import (
	"cmp"
	"context"

	"errand/backend/api"
)

func sources() []api.Source {
	return []api.Source{api.SourceChat, api.SourceSchedule, api.SourcePhone, api.SourceClient}
}

func (src Source) settings(ctx context.Context, s *sheet) error {
	chosen, err := src.Settings.Load(ctx)
	if err != nil {
		return err
	}
	s.line("Planner", "%s", oneOf(chosen.Planner.Kind, api.LlamaServer, api.Ollama, api.Saluki))
	s.line("Browser", "%s", oneOf(chosen.Browser, "chromium", "firefox"))
	s.line("Search", "%s", oneOf(chosen.Search, "duckduckgo", "bing", "brave", "google"))
	s.line("Flagging", "%s", onOff(!chosen.NoFlagging))
	rules := map[api.RuleKind]int{}
	for _, rule := range chosen.Rules {
		rules[rule.Kind]++
	}
	s.line("Rules", "%d allow, %d never", rules[api.Allow], rules[api.Never])
	for _, source := range sources() {
		s.line("Access: "+string(source), "%s", oneOf(cmp.Or(chosen.Access[source], api.AskFirst), api.AskFirst, api.ReadOnly))
	}
	return nil
}
