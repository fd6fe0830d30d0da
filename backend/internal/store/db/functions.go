package db

import (
	"database/sql/driver"
	"sync"

	engine "github.com/glebarez/go-sqlite"

	"errand/backend/internal/system/loose"
)

// addFunctions gives SQL loose(text), and must come before any connection. No index
// or trigger may call it, or other programs could no longer check or mend the database.
var addFunctions = sync.OnceFunc(func() {
	engine.MustRegisterDeterministicScalarFunction("loose", 1, func(_ *engine.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return loose.Fold(text), nil
	})
})
