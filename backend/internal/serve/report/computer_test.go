package report

import "testing"

func TestAModelIsNamedWithoutItsPlaceOrOwner(t *testing.T) {
	for using, want := range map[string]string{
		"":                                          "none is ready",
		"qwen3.5:4b in Ollama":                      "qwen3.5:4b (Ollama)",
		"hf.co/acme-corp/tuned:Q4_K_M in Ollama":    "tuned:Q4_K_M (Ollama)",
		`C:\Users\lee\model in llama-server`:        "model (llama-server)",
		"llama-server at http://127.0.0.1:8080":     "llama-server",
		"Qwen3.5.gguf in Errand's own llama-server": "Qwen3.5.gguf (Errand's own llama-server)",
		"Sams-tune in Ollama":                       "name left out (Ollama)",
		"lee@mail.example in Ollama":                "name left out (Ollama)",
		"x\nSettings\n  Flagging off in Ollama":     "name left out (Ollama)",
	} {
		if got := inUse(using, []string{"sam"}); got != want {
			t.Errorf("%q: got %q, want %q", using, got, want)
		}
	}
}
