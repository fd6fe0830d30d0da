// Package embed turns a text into a vector of its meaning, with
// all-MiniLM-L6-v2 on this computer's processor. It downloads the model only
// when told to, and keeps no weights in memory between calls.
//
// It computes in this process: a second llama-server would cost a download and
// its memory, for queries of a few words.
package embed

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"errand/backend/api"
	"errand/backend/internal/model/fetch"
	"errand/backend/internal/model/hub"
)

const (
	repository  = "sentence-transformers/all-MiniLM-L6-v2"
	weightsName = "model.safetensors"
	wordsName   = "vocab.txt"

	// Bytes is the size of the download.
	Bytes       = weightsSize + wordsSize
	weightsSize = 90_868_376
	wordsSize   = 231_508

	// mostAtOnce is how many tokens share one reading of the weights.
	mostAtOnce = 256
)

// files are pinned, because vectors that are stored must stay comparable with new ones.
var files = []struct {
	name, sha256 string
	size         int64
}{
	{wordsName, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3", wordsSize},
	{weightsName, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db", weightsSize},
}

// Model is the model in one cache folder, whether or not it is there yet.
type Model struct {
	// Hub is where it comes from.
	Hub hub.Hub

	dir string

	mu         sync.Mutex
	vocabulary vocabulary
}

// New returns the Model that lives under a cache folder. It touches no file.
func New(cache string) *Model { return &Model{dir: filepath.Join(cache, "all-MiniLM-L6-v2")} }

// Ready reports whether the model has been downloaded.
func (m *Model) Ready() bool {
	for _, f := range files {
		if info, err := os.Stat(filepath.Join(m.dir, f.name)); err != nil || info.Size() != f.size {
			return false
		}
	}
	return true
}

// Fetch downloads what is missing of the model, and reports how many of its Bytes are there.
func (m *Model) Fetch(ctx context.Context, report func(done int64)) error {
	client := m.Hub.Client
	client.Instead = fmt.Sprintf("Try again later, or put %s and %s of %s into %s.", weightsName, wordsName, repository, m.dir)
	var before int64
	for _, f := range files {
		file := fetch.File{URL: m.Hub.Address(repository, f.name), Size: f.size, SHA256: f.sha256}
		err := client.Save(ctx, file, filepath.Join(m.dir, f.name), func(p fetch.Progress) {
			if !p.Verifying {
				report(before + p.Done)
			}
		})
		if err != nil {
			return err
		}
		before += f.size
	}
	return nil
}

// Embed returns a vector of length 1 for each text, so that the dot product of two is their cosine.
// Only a text's first 256 tokens count, which are about 190 English words.
func (m *Model) Embed(ctx context.Context, texts ...string) ([][]float32, error) {
	vectors, err := m.embed(ctx, texts)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return nil, api.Errorf(api.NoModel, "The model for recall by meaning cannot be read (%v). Delete %s, and download it again.", err, m.dir)
	}
	return vectors, err
}

func (m *Model) embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	known, err := m.words()
	if err != nil {
		return nil, err
	}
	w, err := openWeights(filepath.Join(m.dir, weightsName))
	if err != nil {
		return nil, err
	}
	defer w.close()
	var batch [][]int
	tokens := 0
	for i, text := range texts {
		batch = append(batch, known.tokens(text))
		if tokens += len(batch[len(batch)-1]); tokens < mostAtOnce && i < len(texts)-1 {
			continue
		}
		more, err := encode(ctx, w, batch)
		if err != nil {
			return nil, err
		}
		vectors, batch, tokens = append(vectors, more...), nil, 0
	}
	return vectors, nil
}

func (m *Model) words() (_ vocabulary, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.vocabulary == nil {
		m.vocabulary, err = readVocabulary(filepath.Join(m.dir, wordsName))
	}
	return m.vocabulary, err
}
