// Command emptyapp is the yardstick of the desktop benchmark: a Wails window
// of Errand's size, with Wails' defaults and a page of plain text.
package main

import (
	"log"
	"testing/fstest"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
)

// The text is there so that the first paint can be seen.
const page = `<!doctype html><body style="margin: 200px"><h1>An empty Wails app</h1><h1>with a few words</h1><h1>to be painted</h1>`

func main() {
	files := fstest.MapFS{"index.html": {Data: []byte(page)}}
	if err := wails.Run(&options.App{Title: "Empty", Width: 1080, Height: 760, AssetServer: &assetserver.Options{Assets: files}}); err != nil {
		log.Fatal(err)
	}
}
