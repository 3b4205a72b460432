//go:build !linux

package source

import (
	"os"
	"time"
)

func identify(info os.FileInfo) (inode uint64, changed time.Time) { return 0, info.ModTime() }

func beingWritten(string) bool { return false }
