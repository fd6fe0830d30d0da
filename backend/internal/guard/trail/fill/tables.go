package main

import (
	"encoding/json"
	"errors"
	"strings"

	"gorm.io/gorm"
)

// rowsAtOnce go into one statement. The driver prepares each anew, and binds in quadratic time.
const rowsAtOnce = 16

type statement struct {
	sql  string
	args []any
}

// tables takes rows, which another goroutine writes meanwhile.
type tables struct {
	out     chan statement
	pending map[string][][]any
}

// load stores what write makes, with no journal. It fails if a row names one that is missing.
func load(conn *gorm.DB, write func(*tables)) error {
	return conn.Connection(func(one *gorm.DB) (err error) {
		t := &tables{make(chan statement, 256), map[string][][]any{}}
		go func() {
			defer close(t.out)
			t.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -262144; BEGIN")
			write(t)
			t.exec("COMMIT; PRAGMA journal_mode = WAL")
		}()
		for s := range t.out {
			if _, err := one.Statement.ConnPool.ExecContext(one.Statement.Context, s.sql, s.args...); err != nil {
				return err
			}
		}
		var orphans int
		if err = one.Raw("SELECT count(*) FROM pragma_foreign_key_check").Scan(&orphans).Error; orphans > 0 {
			err = errors.New("some rows belong to nothing")
		}
		return err
	})
}

// insert takes a value for each of the table's columns.
func (t *tables) insert(table string, row ...any) {
	if t.pending[table] = append(t.pending[table], row); len(t.pending[table]) == rowsAtOnce {
		t.flush(table)
	}
}

func (t *tables) flush(table string) {
	var (
		marks []string
		args  []any
	)
	for _, row := range t.pending[table] {
		marks, args = append(marks, "(?"+strings.Repeat(",?", len(row)-1)+")"), append(args, row...)
	}
	delete(t.pending, table)
	t.out <- statement{"INSERT INTO " + table + " VALUES " + strings.Join(marks, ","), args}
}

// exec runs sql after all rows so far.
func (t *tables) exec(sql string) {
	for table := range t.pending {
		t.flush(table)
	}
	t.out <- statement{sql: sql}
}

func text(record any) string {
	data, _ := json.Marshal(record) // records always encode
	return string(data)
}
