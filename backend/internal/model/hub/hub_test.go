package hub

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/model/fetch"
)

func TestFindTakesThePlainModelFile(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/api/models/maker/model/tree/main", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `[{"path":"Q4_K_M.gguf"},
			{"path":"../Q4_K_M.gguf","lfs":{"oid":"a","size":1}},
			{"path":"mmproj-Q4_K_M.gguf","lfs":{"oid":"b","size":2}},
			{"path":"Big-Model-UD-Q4_K_M.gguf","lfs":{"oid":"c","size":3}},
			{"path":"Big-Model-q4_k_m.gguf","lfs":{"oid":"d","size":4}}]`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL+"/")

	name, file, err := Hub{}.Find(t.Context(), "maker/model", "Q4_K_M.gguf")
	want := fetch.File{URL: server.URL + "/maker/model/resolve/main/Big-Model-q4_k_m.gguf", Size: 4, SHA256: "d"}
	if err != nil || name != "Big-Model-q4_k_m.gguf" || file != want {
		t.Errorf("got %q, %+v, %v", name, file, err)
	}
	if _, _, err := (Hub{}).Find(t.Context(), "maker/model", "Q8_0.gguf"); !api.HasCode(err, api.NoModel) {
		t.Errorf("a missing file gave %v", err)
	}
}
