package supply

// Status is what the window shows about models.
type Status struct {
	// Ready reports whether a run has a planner to turn to.
	Ready bool `json:"ready"`
	// Using names that planner in plain words: "qwen3.5:4b in Ollama".
	Using string `json:"using,omitempty"`
	// Problem says why there is none, and what to do.
	Problem string `json:"problem,omitempty"`
	// Servers are the model servers found running on this computer.
	Servers []Server `json:"servers" nullable:"false"`
	// Offers are the models that Errand can download, smallest first.
	Offers []Offer `json:"offers" nullable:"false"`
	// File is the GGUF file that Errand runs itself, if one is chosen.
	File        string `json:"file,omitempty"`
	MemoryBytes uint64 `json:"memoryBytes"`
	// Setup is the download or install that is under way, or that last failed.
	Setup *Setup `json:"setup,omitempty"`
}

// Server is a running model server.
type Server struct {
	Kind    string `json:"kind" enum:"llama-server,ollama"`
	BaseURL string `json:"baseUrl"`
	// Models leaves out those that run in a cloud.
	Models []string `json:"models" nullable:"false"`
}

// Offer is a model that Errand can download.
type Offer struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// About says in a few words whom it suits.
	About string `json:"about"`
	// Bytes is the rough size of the download.
	Bytes int64 `json:"bytes"`
	// Fits reports whether this computer has the memory for it, and
	// Recommended marks the one that suits it best.
	Fits        bool `json:"fits"`
	Recommended bool `json:"recommended"`
	// HaveBytes counts what an unfinished download has left on disk.
	HaveBytes  int64 `json:"haveBytes"`
	Downloaded bool  `json:"downloaded"`
	// InUse reports whether this is the Status's File.
	InUse bool `json:"inUse"`
}

// Setup is the progress of getting a model ready.
type Setup struct {
	// OfferID is empty for a file of the user's own.
	OfferID string `json:"offerId,omitempty"`
	Phase   string `json:"phase" enum:"installing,downloading,verifying,starting,failed"`
	// Done and Total count bytes. Total is 0 when it is not known.
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
	// Problem is set in the phase "failed", and says what to do.
	Problem string `json:"problem,omitempty"`
}
