package voice

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/model/fetch"
	"errand/backend/internal/model/supply"
	"errand/backend/internal/model/whisper"
)

const (
	repo           = "ggerganov/whisper.cpp"
	instead        = "Get a ggml model file yourself, and pick it in Settings → Voice or with `errand voice on --model FILE`."
	reportInterval = 250 * time.Millisecond
)

// offer is a model that Errand can download.
type offer struct {
	id, name, about, file string
	bytes                 int64
}

func catalogue() []offer {
	return []offer{
		{"base", "Whisper base", "The quickest. Good for English, fair for major languages.", "ggml-base-q8_0.bin", 82e6},
		{"small", "Whisper small", "Slower, and better with names and other languages.", "ggml-small-q8_0.bin", 264e6},
		{"turbo", "Whisper large-v3 turbo", "The most exact, and the one for less spoken languages. Slow without a GPU.", "ggml-large-v3-turbo-q5_0.bin", 574e6},
	}
}

// recommended is small where that answers in a few seconds.
func recommended() string {
	if runtime.NumCPU() >= 8 {
		return "small"
	}
	return "base"
}

// Downloads names the folders in the cache that its models go into.
func Downloads() (folders []string) {
	for _, o := range catalogue() {
		folders = append(folders, "models/whisper-"+o.id)
	}
	return folders
}

func (v *Voice) pathOf(o offer) string {
	return filepath.Join(v.Cache, "models", "whisper-"+o.id, o.file)
}

func (v *Voice) offers(inUse string) (offers []supply.Offer) {
	for _, o := range catalogue() {
		shown := supply.Offer{ID: o.id, Name: o.name, About: o.about, Bytes: o.bytes, Fits: true, Recommended: o.id == recommended()}
		entries, _ := os.ReadDir(filepath.Dir(v.pathOf(o))) // a folder that cannot be read holds nothing usable
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), fetch.PartSuffix) {
				shown.HaveBytes = info.Size()
			}
			shown.Downloaded = shown.Downloaded || entry.Name() == o.file
		}
		shown.InUse = shown.Downloaded && inUse == v.pathOf(o)
		offers = append(offers, shown)
	}
	return offers
}

// job gets one model ready. The Voice's mu guards setup and reported.
type job struct {
	setup    supply.Setup
	reported time.Time
	cancel   context.CancelFunc
	done     chan struct{}
}

// Download gets an offer and whisper.cpp in the background, and then uses them. An empty id means the recommended one.
func (v *Voice) Download(id string) error {
	var ids []string
	for _, o := range catalogue() {
		if strings.EqualFold(o.id, strings.TrimSpace(id)) || (id == "" && o.id == recommended()) {
			return v.begin(supply.Setup{OfferID: o.id, Phase: supply.Downloading}, func(ctx context.Context, j *job) (whisper.Model, error) { return v.fetch(ctx, j, o) })
		}
		ids = append(ids, o.id)
	}
	return api.Errorf(api.BadArgs, "Errand offers no speech model %.60q. Choose one of %s, or give the path of a file.", id, strings.Join(ids, ", "))
}

func (v *Voice) fetch(ctx context.Context, j *job, o offer) (whisper.Model, error) {
	path := v.pathOf(o)
	if model, err := whisper.Open(path); err == nil {
		return model, nil
	}
	_ = os.Remove(path) // if it is there, it is damaged
	v.report(j, supply.Downloading, fetch.Progress{})
	_, remote, err := v.Hub.Find(ctx, repo, o.file)
	if err == nil {
		err = v.Hub.Client.Save(ctx, remote, path, func(p fetch.Progress) {
			v.report(j, map[bool]string{false: supply.Downloading, true: supply.Verifying}[p.Verifying], p)
		})
	}
	if err != nil {
		return whisper.Model{}, err
	}
	return whisper.Open(path)
}

// UseFile goes on as Download does with a model file of the user's, which stays where it is.
func (v *Voice) UseFile(path string) error {
	model, err := whisper.Open(path)
	if err != nil {
		return err
	}
	return v.begin(supply.Setup{Phase: supply.Starting}, func(context.Context, *job) (whisper.Model, error) { return model, nil })
}

// Cancel ends the setup that is under way and waits for that, or else clears a failed one. What was downloaded is kept.
func (v *Voice) Cancel() {
	if j := v.cancelJob(); j != nil {
		<-j.done
		v.Changed()
	}
}

func (v *Voice) cancelJob() *job {
	v.mu.Lock()
	defer v.mu.Unlock()
	j := v.job
	if v.job = nil; j != nil {
		j.cancel()
	}
	return j
}

func (v *Voice) begin(first supply.Setup, obtain func(context.Context, *job) (whisper.Model, error)) error {
	defer v.Changed()
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case !v.choices.Talk:
		return off()
	case v.job != nil && v.job.setup.Phase != supply.Failed:
		return api.Errorf(api.Busy, "Errand is already getting a speech model ready. Wait for that, or cancel it in Settings → Voice.")
	}
	ctx, cancel := context.WithCancel(v.life)
	j := &job{setup: first, cancel: cancel, done: make(chan struct{})}
	err := v.start(func() {
		defer v.Changed()
		defer close(j.done)
		defer cancel()
		err := v.prepare(ctx, j, obtain)
		v.mu.Lock()
		defer v.mu.Unlock()
		if err != nil {
			j.setup.Phase, j.setup.Problem = supply.Failed, api.AsError(err).Message
		} else if v.job == j {
			v.job = nil
		}
	})
	if err == nil {
		v.job = j
	}
	return err
}

// prepare changes the settings last, so that a model which cannot be run never replaces one that can.
func (v *Voice) prepare(ctx context.Context, j *job, obtain func(context.Context, *job) (whisper.Model, error)) error {
	program, err := v.installer.Ensure(ctx, func(p fetch.Progress) { v.report(j, supply.Installing, p) })
	if err != nil {
		return err
	}
	model, err := obtain(ctx, j)
	if err != nil {
		return err
	}
	v.report(j, supply.Starting, fetch.Progress{})
	if err := (whisper.Transcriber{Program: program, Model: model}).Try(ctx); err != nil {
		return err
	}
	return v.save(ctx, func(c *Choices) { c.Model = model.Path }, nil)
}

// report records progress, and announces a new phase at once and bytes now and then.
func (v *Voice) report(j *job, phase string, p fetch.Progress) {
	v.mu.Lock()
	defer v.mu.Unlock()
	announce := phase != j.setup.Phase || p.Total != j.setup.Total || time.Since(j.reported) >= reportInterval
	j.setup.Phase, j.setup.Done, j.setup.Total = phase, p.Done, p.Total
	if announce {
		j.reported = time.Now()
		v.Changed()
	}
}
