package process

import (
	"os"
	"os/exec"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Fence keeps a program's writes inside an Area. It guards against accidents,
// not against hostile code: reads, the network and signals are untouched.
type Fence struct {
	ruleset *os.File
}

const (
	fileWrites   = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	folderWrites = fileWrites | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_SYM | unix.LANDLOCK_ACCESS_FS_REFER
)

// NewFence returns nil where the kernel lacks Landlock's third version (Linux 6.2).
// Earlier ones cannot stop truncation, and the first forbids renames between folders.
func NewFence(area Area) *Fence {
	handled := uint64(folderWrites)
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return nil
	}
	for _, path := range area.paths() {
		fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			continue
		}
		rule := unix.LandlockPathBeneathAttr{Allowed_access: folderWrites, Parent_fd: int32(fd)}
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			rule.Allowed_access = fileWrites
		}
		_, _, _ = unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		_ = unix.Close(fd)
	}
	return &Fence{os.NewFile(ruleset, "landlock")}
}

// start forks from a thread that has fenced itself. The thread is never
// unlocked, so it ends with its goroutine and Assay stays free.
func (f *Fence) start(cmd *exec.Cmd) error {
	if f == nil {
		return cmd.Start()
	}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
			started <- err
		} else if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, f.ruleset.Fd(), 0, 0); errno != 0 {
			started <- errno
		} else {
			started <- cmd.Start()
		}
		runtime.KeepAlive(f)
	}()
	return <-started
}
