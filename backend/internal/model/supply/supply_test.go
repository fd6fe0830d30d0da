package supply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/model/llama/llamatest"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/store/settings"
)

func TestMain(m *testing.M) {
	llamatest.Main()
	os.Exit(m.Run())
}

type stored struct {
	mu    sync.Mutex
	value settings.Settings
}

func (s *stored) Load(context.Context) (settings.Settings, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.value, nil
}

func (s *stored) Update(_ context.Context, change func(*settings.Settings)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.value)
	return nil
}

func open(t *testing.T, chosen settings.Settings, config Config) *Supply {
	config.Cache, config.Settings, config.Look = t.TempDir(), &stored{value: chosen}, llamatest.Look
	if config.Memory == 0 {
		config.Memory = 8 << 30
	}
	s := New(config)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func status(t *testing.T, s *Supply) Status {
	t.Helper()
	got, err := s.Status(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// modelServer lists its models as listing says, and answers any prompt.
func modelServer(t *testing.T, listing string) string {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			_, _ = fmt.Fprint(w, listing)
			return
		}
		_, _ = fmt.Fprintf(w, `{"message":{"content":%q},"choices":[{"message":{"content":%[1]q}}]}`, llamatest.Reply)
	})
}

func TestWhichPlannerIsUsed(t *testing.T) {
	var (
		ollama  = modelServer(t, `{"models":[{"name":"other:latest"},{"name":"qwen3.6:35b"},{"name":"qwen3.5:4b"}]}`)
		empty   = modelServer(t, `{"models":[{"name":"big:cloud"}]}`)
		llama   = modelServer(t, `{"data":[{"id":"served.gguf","owned_by":"llamacpp"}]}`)
		saluki  = modelServer(t, `{"data":[{"id":"/m/Saluki.gguf","owned_by":"llamacpp"}]}`)
		gateway = modelServer(t, `{"data":[{"id":"big","owned_by":"someone"}]}`)
		all     = []string{gateway, empty, llama, saluki, ollama}
		file    = llamatest.Model(t, "own.gguf", "")
	)
	type choice = api.PlannerChoice
	for name, c := range map[string]struct {
		choice, setting choice
		file            string
		probe           []string
		want            string
	}{
		"the run's choice first":   {choice: choice{Model: "other"}, setting: choice{BaseURL: llama}, file: file, probe: all, want: "other in Ollama"},
		"then the settings":        {setting: choice{BaseURL: ollama}, file: file, want: "qwen3.5:4b in Ollama"},
		"then the file":            {file: file, probe: all, want: "own.gguf in Errand's own"},
		"then the first found":     {probe: all, want: "served.gguf in llama-server"},
		"a kind alone":             {choice: choice{Kind: api.Ollama}, file: file, probe: all, want: "qwen3.5:4b in Ollama"},
		"the settings' server":     {choice: choice{Model: "other"}, setting: choice{BaseURL: ollama}, want: "other in Ollama"},
		"Saluki":                   {choice: choice{Kind: api.Saluki}, probe: all, want: "Saluki.gguf in llama-server"},
		"a path":                   {choice: choice{Model: file}, probe: all, want: "own.gguf in Errand's own"},
		"a served file's name":     {choice: choice{Model: "served.gguf"}, probe: all, want: "served.gguf in llama-server"},
		"llama-server on the file": {choice: choice{Kind: api.LlamaServer}, file: file, want: "own.gguf in Errand's own"},
		"a stranger when named":    {choice: choice{BaseURL: gateway}, want: "llama-server at " + gateway},
		"a stranger never unasked": {probe: []string{gateway}, want: "no-model: Errand has no model yet"},
		"only cloud models":        {probe: []string{empty}, want: "`ollama pull qwen3.5:4b`"},
		"no Ollama":                {choice: choice{Kind: api.Ollama}, probe: []string{llama}, want: "no-model: Ollama is not running"},
		"no Saluki":                {choice: choice{Kind: api.Saluki}, want: "`errand model download saluki`"},
		"no such model":            {choice: choice{Model: "nope"}, probe: []string{llama}, want: "no-model: No server on this computer has the model nope"},
		"a file that is gone":      {file: file + ".gone", probe: all, want: "no-model: There is no model file"},
		"foreign settings":         {setting: choice{BaseURL: "models.invalid"}, want: "no-model: models.invalid is not this computer"},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, settings.Settings{Planner: c.setting, ModelFile: c.file}, Config{Probe: c.probe})
			said, err := s.Test(t.Context(), &c.choice)
			if got := fmt.Sprint(said, err); !strings.Contains(got, c.want) || err != nil && !api.HasCode(err, api.NoModel) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestADownloadIsTheLastResort(t *testing.T) {
	for want, probe := range map[string][]string{
		"qwen3.5-4b.gguf in Errand's own": {modelServer(t, `{"models":[]}`)},
		"served.gguf in llama-server":     {modelServer(t, `{"data":[{"id":"served.gguf","owned_by":"llamacpp"}]}`)},
	} {
		s := open(t, settings.Settings{}, Config{Probe: probe})
		for _, o := range catalogue() {
			if err := errors.Join(os.MkdirAll(s.offerDir(o), 0o700), os.WriteFile(filepath.Join(s.offerDir(o), o.id+".gguf"), []byte("GGUF"), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		if got := status(t, s); !got.Ready || !strings.Contains(got.Using, want) {
			t.Errorf("got %q %q, want %s", got.Using, got.Problem, want)
		}
		if _, err := s.Test(t.Context(), &api.PlannerChoice{Model: "absent.gguf"}); err == nil {
			t.Error("a download stood in for a model that was named")
		}
	}
}

func TestPlannerContactsNothingUntilAskedAndScriptNever(t *testing.T) {
	server := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was contacted") })
	s := open(t, settings.Settings{}, Config{Probe: []string{server}})
	s.Planner(nil)
	p := s.Planner(&api.PlannerChoice{Kind: api.Scripted, Script: []api.Call{{Tool: "a"}, {Tool: "b"}}})
	for _, want := range []string{"a", "b"} {
		if reply, err := p.Next(t.Context(), planner.Request{}); err != nil || reply.Call.Tool != want {
			t.Errorf("got %+v, %v", reply, err)
		}
	}
}

func TestCheckRefusesWhatCannotWork(t *testing.T) {
	s := open(t, settings.Settings{}, Config{})
	for _, choice := range []api.PlannerChoice{
		{Kind: "openai"}, {Kind: api.Scripted}, {Script: []api.Call{{Tool: "finish"}}},
		{BaseURL: "192.0.2.1:8080"}, {BaseURL: "::::"}, {Kind: api.Ollama, Model: "big:cloud"},
	} {
		if err := s.Check(choice); !api.HasCode(err, api.BadArgs) {
			t.Errorf("%+v gave %v", choice, err)
		}
	}
}

func TestStatusNamesPlannerOrProblem(t *testing.T) {
	ollama := modelServer(t, `{"models":[{"name":"a:1b"},{"name":"b:cloud"}]}`)
	got := status(t, open(t, settings.Settings{}, Config{Probe: []string{ollama, modelServer(t, "<html>")}}))
	if !got.Ready || got.Using != "a:1b in Ollama" || len(got.Servers) != 1 || !slices.Equal(got.Servers[0].Models, []string{"a:1b"}) {
		t.Errorf("got %+v", got)
	}
	dead := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for want, choice := range map[string]api.PlannerChoice{
		"errand model download":   {},
		"ollama pull c":           {Kind: api.Ollama, BaseURL: ollama, Model: "c"},
		"No model server answers": {Kind: api.LlamaServer, BaseURL: dead},
	} {
		got := status(t, open(t, settings.Settings{Planner: choice}, Config{}))
		if data, _ := json.Marshal(got); got.Ready || !strings.Contains(got.Problem, want) || strings.Contains(string(data), "null") {
			t.Errorf("got %s, want %s", data, want)
		}
	}
}

func TestOfferFollowsMemory(t *testing.T) {
	for mebibytes, want := range map[uint64]string{2048: "qwen3.5-2b", 6000: "qwen3.5-2b", 7600: "qwen3.5-4b", 15700: "qwen3.5-9b", 24000: "qwen3.5-9b", 31800: "qwen3.6-35b"} {
		for _, o := range status(t, open(t, settings.Settings{}, Config{Memory: mebibytes << 20})).Offers {
			if o.Recommended != (o.ID == want) {
				t.Errorf("with %d MiB: %+v", mebibytes, o)
			}
		}
	}
}

func TestDefaultProbeFollowsEnvironment(t *testing.T) {
	want := func(list string) {
		t.Helper()
		if got := strings.ReplaceAll(strings.Join(DefaultProbe(), " "), "http://127.0.0.1", ""); got != list {
			t.Errorf("got %q, want %q", got, list)
		}
	}
	t.Setenv("OLLAMA_HOST", "0.0.0.0:5000")
	t.Setenv("ERRAND_MODEL_SERVERS", "")
	want("")
	t.Setenv("ERRAND_MODEL_SERVERS", " 127.0.0.1:1/v1, models.invalid,,:2")
	want(":1 :2")
	_ = os.Unsetenv("ERRAND_MODEL_SERVERS")
	want(":8080 :9931 :5000 :11434")
	t.Setenv("OLLAMA_HOST", "models.invalid")
	want(":8080 :9931 :11434")
}
