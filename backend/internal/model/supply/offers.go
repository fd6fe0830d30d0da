package supply

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errand/backend/internal/model/fetch"
	"errand/backend/internal/model/planner"
)

const salukiID = "saluki"

// offer is a model that Errand can download. The hub says which file that is.
type offer struct {
	id, name, about string
	// repo holds a file whose name ends in suffix.
	repo, suffix string
	bytes        int64
	// gigabytes is the memory of the smallest computer that it suits.
	gigabytes uint64
	// tag is the same model's name in Ollama.
	tag string
	// needsGPU keeps it from being recommended, as Errand cannot tell whether
	// the llama-server at hand has one to use.
	needsGPU bool
}

// catalogue lists the offers, smallest first.
func catalogue() []offer {
	return []offer{
		{
			id: "qwen3.5-2b", name: "Qwen3.5 2B", about: "For computers with less than 8 GB of memory. Simple errands only.",
			repo: "unsloth/Qwen3.5-2B-GGUF", suffix: "Q4_K_M.gguf", bytes: 1_300e6, gigabytes: 4, tag: "qwen3.5:2b",
		},
		{
			id: "qwen3.5-4b", name: "Qwen3.5 4B", about: "For computers with 8 GB of memory.",
			repo: "unsloth/Qwen3.5-4B-GGUF", suffix: "Q4_K_M.gguf", bytes: 2_700e6, gigabytes: 8, tag: "qwen3.5:4b",
		},
		{
			id: "qwen3.5-9b", name: "Qwen3.5 9B", about: "For computers with 16 GB of memory.",
			repo: "unsloth/Qwen3.5-9B-GGUF", suffix: "Q4_K_M.gguf", bytes: 5_700e6, gigabytes: 16, tag: "qwen3.5:9b",
		},
		{
			id: salukiID, name: "Underdog Saluki 27B", about: "For computers with 16 GB of memory and a GPU. Slow without one.",
			repo: "ConwayResearch/Underdog-Saluki-27B-1.0", suffix: "IQ2-mix.gguf", bytes: 7_900e6, gigabytes: 16, needsGPU: true,
		},
		{
			id: "qwen3.6-35b", name: "Qwen3.6 35B-A3B", about: "For computers with 32 GB of memory.",
			repo: "unsloth/Qwen3.6-35B-A3B-GGUF", suffix: "Q4_K_M.gguf", bytes: 22_100e6, gigabytes: 32, tag: "qwen3.6:35b",
		},
	}
}

func findOffer(id string) (offer, bool) {
	for _, o := range catalogue() {
		if strings.EqualFold(o.id, strings.TrimSpace(id)) {
			return o, true
		}
	}
	return offer{}, false
}

// fits allows for the memory that firmware and graphics keep to themselves.
func (s *Supply) fits(o offer) bool { return s.config.Memory >= (o.gigabytes<<30)*85/100 }

// recommended returns the largest offer that fits, or else the smallest.
func (s *Supply) recommended() offer {
	for _, o := range slices.Backward(catalogue()) {
		if s.fits(o) && !o.needsGPU {
			return o
		}
	}
	return catalogue()[0]
}

// bestOf picks among a server's models: the largest offer that fits, or else
// the first, which in Ollama is the one pulled last.
func (s *Supply) bestOf(models []string) string {
	for _, o := range slices.Backward(catalogue()) {
		for _, model := range models {
			if s.fits(o) && planner.SameModel(model, o.tag) {
				return model
			}
		}
	}
	if len(models) == 0 {
		return ""
	}
	return models[0]
}

// bestDownload returns the file of the largest downloaded offer that would be
// recommended, or else of the smallest downloaded one, or "".
func (s *Supply) bestDownload() (best string) {
	for _, o := range catalogue() {
		if file, _ := s.onDisk(o); file != "" && (best == "" || s.fits(o) && !o.needsGPU) {
			best = file
		}
	}
	return best
}

// Downloads names the folders in the cache that its models go into.
func Downloads() (folders []string) {
	for _, o := range catalogue() {
		folders = append(folders, "models/"+o.id)
	}
	return folders
}

func (s *Supply) offerDir(o offer) string { return filepath.Join(s.config.Cache, "models", o.id) }

// onDisk returns an offer's file if it is whole, or else the bytes downloaded so far.
func (s *Supply) onDisk(o offer) (file string, have int64) {
	entries, _ := os.ReadDir(s.offerDir(o)) // a folder that cannot be read holds nothing usable
	for _, entry := range entries {
		if isGGUFName(entry.Name()) {
			return filepath.Join(s.offerDir(o), entry.Name()), 0
		}
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), fetch.PartSuffix) {
			have = max(have, info.Size())
		}
	}
	return "", have
}

func (s *Supply) offers(modelFile string) []Offer {
	var offers []Offer
	for _, o := range catalogue() {
		file, have := s.onDisk(o)
		offers = append(offers, Offer{
			ID: o.id, Name: o.name, About: o.about, Bytes: o.bytes,
			Fits: s.fits(o), Recommended: o.id == s.recommended().id,
			HaveBytes: have, Downloaded: file != "", InUse: file != "" && file == modelFile,
		})
	}
	return offers
}
