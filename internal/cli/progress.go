package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
)

type progressBar struct {
	*progressbar.ProgressBar
	stage string
}

// quietSpell is the least time between two lines of progress where there is no terminal.
const quietSpell = 15 * time.Second

// progress shows that done of total steps of a stage are finished. On a terminal that is a bar, which goes
// when the stage is complete or another begins; elsewhere, a line now and then.
func (c *console) progress(stage string, done, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.stderrTerminal {
		if done < total && time.Since(c.lastProgress) >= quietSpell {
			c.lastProgress = time.Now()
			fmt.Fprintf(c.stderr, "%s: %d of %d\n", stage, done, total)
		}
		return
	}
	if c.bar != nil && (c.bar.stage != stage || c.bar.GetMax() != total || done >= total) {
		c.bar.hide()
		c.bar = nil
	}
	if done >= total {
		return
	}
	if c.bar == nil {
		c.bar = &progressBar{stage: stage, ProgressBar: progressbar.NewOptions(total,
			progressbar.OptionSetWriter(c.stderr),
			progressbar.OptionSetDescription(strings.ToUpper(stage[:1])+stage[1:]),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(80*time.Millisecond),
		)}
	}
	_ = c.bar.Set(done)
}

func (c *console) endProgress() { c.progress("", 0, 0) }

// hide clears the bar's line, if there is a bar. Its next step draws it again.
func (b *progressBar) hide() {
	if b != nil {
		_ = b.Clear()
	}
}
