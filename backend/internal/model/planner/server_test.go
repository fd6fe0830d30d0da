package planner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"errand/backend/api"
)

const (
	// The keys are out of alphabetical order on purpose.
	schema = `{"anyOf":[{"type":"object","properties":{"tool":{"const":"finish"},"args":{"type":"object",` +
		`"properties":{"summary":{"type":"string","maxLength":9},"evidence":{"enum":["<a>"]}}}},"required":["tool","args"]}]}`
	finish = `{"tool": "finish", "args": {"summary": "Done."}}`
)

func request() Request {
	return Request{Messages: []Message{{Role: User, Content: "private goal"}}, Schema: json.RawMessage(schema)}
}

func wantError(t *testing.T, err error, code api.Code, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !api.HasCode(err, code) || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %s with %q", err, code, part)
		}
	}
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// says answers in the formats of both servers at once.
func says(content, reason string) http.HandlerFunc {
	return answer(http.StatusOK, fmt.Sprintf(`{"choices":[{"message":{"content":%q},"finish_reason":%q}],
		"usage":{"prompt_tokens":100,"completion_tokens":7},"timings":{"prompt_n":20,"cache_n":80},
		"message":{"content":%[1]q},"done":true,"done_reason":%[2]q,"prompt_eval_count":100,"eval_count":7}`, content, reason))
}

func serve(t *testing.T, routes map[string]http.HandlerFunc) *httptest.Server {
	mux := http.NewServeMux()
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server
}

func chatServer(t *testing.T, chat http.HandlerFunc) Server {
	return Server{Model: "tiny", BaseURL: serve(t, map[string]http.HandlerFunc{
		"/api/show": answer(http.StatusOK, `{}`), "POST /api/chat": chat, "POST /v1/chat/completions": chat,
	}).URL}
}

func eachKind(t *testing.T, test func(t *testing.T, open func(Server) Planner)) {
	t.Run("llama-server", func(t *testing.T) { test(t, NewLlamaServer) })
	t.Run("Ollama", func(t *testing.T) { test(t, NewOllama) })
}

func TestWhatEachServerIsSent(t *testing.T) {
	for name, c := range map[string]struct {
		open   func(Server) Planner
		cached int
		want   []string
	}{
		"llama-server": {NewLlamaServer, 80, []string{`"schema":` + schema, `"type":"json_schema"`, `"cache_prompt":true`, `"enable_thinking":false`, `"max_tokens":1024`}},
		"Saluki":       {NewSaluki, 80, []string{`"schema":` + schema, `"enable_thinking":false`}},
		"Ollama":       {NewOllama, 0, []string{`"format":` + schema, `"num_ctx":16384`, `"truncate":false`, `"think":false`, `"num_predict":1024`}},
	} {
		server := chatServer(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			sent := string(body) + r.Header.Get("Authorization")
			for _, want := range append(c.want, `"temperature":0`, `"stream":false`, `"model":"tiny"`, "Bearer key") {
				if !strings.Contains(sent, want) {
					t.Errorf("%s was sent %s, which lacks %s", name, sent, want)
				}
			}
			says(finish, "stop")(w, r)
		})
		server.Key, server.BaseURL = "key", " "+strings.Replace(server.BaseURL, "http://127.0.0.1", "LOCALHOST", 1)+"/v1/ "
		got, err := c.open(server).Next(t.Context(), request())
		if err != nil || got.Call.Tool != "finish" || got.Text != finish || got.TokensIn != 100 || got.TokensCached != c.cached || got.TokensOut != 7 {
			t.Errorf("%s gave %+v, %v", name, got, err)
		}
	}
}

func TestBadAnswersGiveSentences(t *testing.T) {
	const ignored = "ignored the JSON schema"
	cases := []struct {
		chat http.HandlerFunc
		want string
	}{
		{says("Sure! I will click.", "stop"), ignored},
		{says("Once upon a", "length"), ignored},
		{says(`{"tool":"dance","args":{}}`, "stop"), ignored},
		{says(`{"tool":"finish","args":{"summary":"far too long for it"}}`, "stop"), ignored},
		{answer(500, `{"error":{"message":"Failed to parse input at pos 22: Sure!"}}`), ignored},
		{says("", "stop"), "empty reply"},
		{answer(200, "<html>My blog</html>"), "did not answer as a model server"},
		{answer(200, "{}"), "did not answer as a model server"},
		{answer(200, strings.Repeat("x", maxBodyBytes+1)), "more than 4 MiB"},
		{answer(401, ""), "ERRAND_MODEL_KEY"},
		{answer(503, "down for good"), "HTTP 503"},
		{answer(500, `{"error":"out of memory"}`), "out of memory"},
		{answer(500, `{"error":{"message":"bad template"}}`), "bad template"},
		{func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "stopped before"},
		{func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "999")
			answer(200, `{"choi`)(w, r)
		}, "stopped before"},
	}
	eachKind(t, func(t *testing.T, open func(Server) Planner) {
		for _, c := range cases {
			server := chatServer(t, c.chat)
			_, err := open(server).Next(t.Context(), request())
			wantError(t, err, api.NoModel, c.want, "tiny in ", server.BaseURL)
		}
	})
}

func TestCutReplyAndOverflow(t *testing.T) {
	eachKind(t, func(t *testing.T, open func(Server) Planner) {
		reply, err := open(chatServer(t, says(`{"tool":"fin`, "length"))).Next(t.Context(), request())
		if !errors.Is(err, ErrRambled) || reply.TokensOut != 7 {
			t.Errorf("a cut reply gave %+v, %v", reply, err)
		}
		for _, body := range []string{`{"error":{"type":"exceed_context_size_error"}}`, `{"error":"the input length exceeds the context length"}`} {
			if _, err := open(chatServer(t, answer(400, body))).Next(t.Context(), request()); !errors.Is(err, ErrContextFull) {
				t.Errorf("%s gave %v", body, err)
			}
		}
	})
}

func TestLoadingModelIsWaitedForWithinBounds(t *testing.T) {
	loading := answer(503, `{"error":{"message":"Loading model"}}`)
	var calls atomic.Int32
	req, told := request(), 0
	req.Progress = func(string) { told++ }
	_, err := NewLlamaServer(chatServer(t, func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) < 3 {
			loading(w, r)
			return
		}
		says(finish, "stop")(w, r)
	})).Next(t.Context(), req)
	if err != nil || told != 1 {
		t.Errorf("got %v, and %d reports", err, told)
	}
	never := chatServer(t, loading)
	never.Patience = 50 * time.Millisecond
	_, err = NewLlamaServer(never).Next(t.Context(), req)
	wantError(t, err, api.NoModel, "no answer within")
}

func TestHangEndsWithPatienceOrCancel(t *testing.T) {
	eachKind(t, func(t *testing.T, open func(Server) Planner) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		server := chatServer(t, func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			cancel()
			<-r.Context().Done()
		})
		if _, err := open(server).Next(ctx, request()); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled call gave %v", err)
		}
		server.Patience = 50 * time.Millisecond
		_, err := open(server).Next(t.Context(), request())
		wantError(t, err, api.NoModel, "no answer within")
	})
}

func TestStoppedServerAndMissingModelSayWhatToRun(t *testing.T) {
	server := serve(t, map[string]http.HandlerFunc{"/api/show": answer(404, `{"error":"model 'tiny' not found"}`)})
	at := Server{BaseURL: server.URL, Model: "tiny"}
	_, err := NewOllama(at).Next(t.Context(), request())
	wantError(t, err, api.NoModel, "`ollama pull tiny`")
	server.Close()
	_, err = NewOllama(at).Next(t.Context(), request())
	wantError(t, err, api.NoModel, "is not running", "`ollama serve`")
	_, err = NewSaluki(at).Next(t.Context(), request())
	wantError(t, err, api.NoModel, SalukiCommand)
}

func TestAToleratedReplyIsNotBlamedOnTheServer(t *testing.T) {
	req := request()
	req.Tolerated = json.RawMessage(`{"properties":{"tool":{"const":"finish"}}}`)
	for reply, tolerated := range map[string]bool{
		`{"tool":"finish","args":{"summary":"far too long for it"}}`: true,
		`{"tool":"dance","args":{}}`:                                 false,
	} {
		server := httptest.NewServer(says(reply, "stop"))
		_, err := NewLlamaServer(Server{BaseURL: server.URL}).Next(t.Context(), req)
		server.Close()
		if (err == nil) != tolerated {
			t.Errorf("%s gave %v", reply, err)
		}
	}
}

func TestLargeBoundsStayOutOfTheGrammar(t *testing.T) {
	for given, want := range map[string]string{
		`{"type":"string","maxLength":4000}`:                  `{"type":"string"}`,
		`{"maxItems": 1000, "maxLength":2000,"type":"array"}`: `{"type":"array"}`,
		`{"maxLength":5000}`:                                  `{}`,
		`{"type":"array","maxItems":999}`:                     `{"type":"array","maxItems":999}`,
		`{"enum":["a,\"maxLength\":5000"]}`:                   `{"enum":["a,\"maxLength\":5000"]}`,
	} {
		if got := string(forGrammar(json.RawMessage(given))); strings.ReplaceAll(got, " ", "") != want {
			t.Errorf("%s became %s", given, got)
		}
	}
}
