package source

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/ducksql"
	"github.com/douane-gateway/douane/internal/engine/internal/duck"
)

// isDuckDB goes by the file's header, since such files have many extensions.
func isDuckDB(path string) bool {
	if info, _ := os.Stat(path); info == nil || !info.Mode().IsRegular() || formatOf(path) != "" {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	magic := make([]byte, 4)
	_, err = file.ReadAt(magic, 8)
	return err == nil && string(magic) == "DUCK"
}

// attach gives the name under which db knows a DuckDB file.
func attach(ctx context.Context, db *duck.Database, path string) (string, error) {
	known, err := db.Texts(ctx, "SELECT database_name FROM duckdb_databases() WHERE path = "+ducksql.String(path))
	if err != nil {
		return "", err
	}
	if len(known) > 0 {
		return known[0][0], nil
	}
	name := "source_" + rand.Text()
	return name, db.Exec(ctx, "ATTACH "+ducksql.String(path)+" AS "+name+" (TYPE duckdb, READ_ONLY)")
}

func duckDBTables(ctx context.Context, db *duck.Database, path string) (tables []config.Source, err error) {
	database, err := attach(ctx, db, path)
	if err != nil {
		return nil, err
	}
	rows, err := db.Texts(ctx, "SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE database_name = "+ducksql.String(database)+" ORDER BY 1")
	for _, row := range rows {
		tables = append(tables, config.Source{Path: path, Table: row[0]})
	}
	return tables, err
}

// attached gives the FROM item for a table of the source's DuckDB file.
func (f *Files) attached(ctx context.Context, db *duck.Database, table string) (string, error) {
	if len(f.Paths) > 1 {
		return "", fmt.Errorf("%s matches several files; name one DuckDB file", f.written)
	}
	name, err := attach(ctx, db, f.Paths[0])
	if err != nil {
		return "", err
	}
	// Either part of the name may hold a dot itself.
	exact, err := db.Texts(ctx, "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = "+ducksql.String(name)+
		" AND schema_name || '.' || table_name = "+ducksql.String(table))
	if err != nil {
		return "", err
	}
	parts := strings.SplitN(table, ".", 2)
	if len(exact) > 1 {
		return "", fmt.Errorf("%s has several tables that are spelled %s; rename one", f.written, table)
	} else if len(exact) == 1 {
		parts = exact[0]
	}
	for _, part := range parts {
		name += "." + ducksql.Identifier(part)
	}
	if db.Exec(ctx, "DESCRIBE "+name) != nil {
		return "", fmt.Errorf("%s has no table %s; name one as table or schema.table", f.written, table)
	}
	return name, nil
}
