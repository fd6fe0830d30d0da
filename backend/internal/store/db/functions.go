package db

import (
	"database/sql/driver"
	"errors"
	"sync"

	engine "github.com/glebarez/go-sqlite"

	"errand/backend/internal/system/loose"
)

// errFail is what a statement ends with that calls fail(). Only its words come back through SQLite.
var errFail = errors.New("the statement called fail()")

// addFunctions gives SQL loose(text) and fail(), and must come before any connection. No index
// or trigger may call them, or other programs could no longer check or mend the database.
var addFunctions = sync.OnceFunc(func() {
	engine.MustRegisterDeterministicScalarFunction("loose", 1, func(_ *engine.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return loose.Fold(text), nil
	})
	engine.MustRegisterScalarFunction("fail", 0, func(*engine.FunctionContext, []driver.Value) (driver.Value, error) { return nil, errFail })
})
