package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend/api"
	"errand/backend/internal/guard/shield"
)

func taskTool() api.Tool {
	return api.Tool{
		Name:        "run_task",
		Description: "Hand a whole goal to the model on the user's computer, starting at url or in tabId.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"goal":{"type":"string"},"url":{"type":"string"},"tabId":{"type":"integer"}},"required":["goal"],"additionalProperties":false}`),
	}
}

// taskReply is what run_task answers. A task that failed is no error of the call's.
type taskReply struct {
	Done    bool        `json:"done"`
	Log     string      `json:"log"`
	Answer  string      `json:"answer,omitempty"`
	Metrics api.Metrics `json:"metrics"`
}

func (s *Server) runTask(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var args struct {
		Goal  string `json:"goal"`
		URL   string `json:"url"`
		TabID int    `json:"tabId"`
	}
	strict := json.NewDecoder(bytes.NewReader(req.Params.Arguments))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&args); err != nil {
		return nil, api.Errorf(api.BadArgs, "The arguments do not fit run_task: %v. Give goal, and url or tabId.", err)
	}
	run, err := s.client.Task(ctx, caller(ctx, req), api.RunRequest{Goal: args.Goal, URL: args.URL, TabID: args.TabID})
	if err != nil {
		return nil, err
	}
	var log strings.Builder
	for _, step := range run.Steps {
		if log.WriteString(step.Title); !step.OK {
			why, _, _ := strings.Cut(step.Text, "\n")
			log.WriteString(" (" + why + ")")
		}
		log.WriteString("\n")
	}
	reply := taskReply{Done: run.Status == api.Done, Log: shield.Inert(log.String() + string(run.Status) + ": " + run.Summary), Metrics: run.Metrics}
	if reply.Done {
		reply.Answer = shield.Inert(run.Summary)
	}
	text, err := json.Marshal(reply)
	return textResult(string(text)), err
}
