//go:build !windows

package safefile

import "syscall"

const errReadOnlyDisk = syscall.EROFS

var diskFull = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
