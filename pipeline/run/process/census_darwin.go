package process

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const guardScript = `read -r _
for _ in 1 2 3; do
  ps -axEww -o pid=,command= | while read -r pid rest; do
    case $rest in *"$MARK="*) kill -9 "$pid" ;; esac
  done
done`

// adoptOrphans does nothing: macOS gives every orphan to launchd.
func adoptOrphans() {}

// MachineMemory returns the machine's memory in bytes.
var MachineMemory = sync.OnceValue(func() int64 {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return int64(bytes)
})

// A census lists the processes that are in a run's group or carry its mark.
type census struct{}

func (census) take(running []*family, _ int, markPrefix string) []member {
	table, _ := exec.Command("/bin/ps", "-axEww", "-o", "pid=,pgid=,rss=,time=,command=").Output()
	var members []member
	for row := range strings.Lines(string(table)) {
		fields := strings.Fields(row)
		if len(fields) < 5 {
			continue
		}
		pid, _ := strconv.Atoi(fields[0])
		group, _ := strconv.Atoi(fields[1])
		kibibytes, _ := strconv.ParseInt(fields[2], 10, 64)
		cpu, _ := time.ParseDuration(strings.Replace(fields[3], ":", "m", 1) + "s")
		m := member{pid: pid, cpu: cpu, memory: kibibytes << 10}
		if i := slices.IndexFunc(running, func(f *family) bool { return f.leader == group || slices.Contains(fields, f.mark) }); i >= 0 {
			m.family = running[i]
		} else if !strings.Contains(row, markPrefix) {
			continue
		}
		members = append(members, m)
	}
	return members
}
