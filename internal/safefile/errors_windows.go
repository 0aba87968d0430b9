package safefile

import "golang.org/x/sys/windows"

const errReadOnlyDisk = windows.ERROR_WRITE_PROTECT

var diskFull = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED, windows.ERROR_FILE_TOO_LARGE}
