// Command openapi prints the description of the local API, from which the
// front end's types are generated.
package main

import (
	"encoding/json"
	"log"
	"os"

	"errand/backend/internal/serve/localapi"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(localapi.New(localapi.Parts{}).OpenAPI()); err != nil {
		log.Fatal(err)
	}
}
