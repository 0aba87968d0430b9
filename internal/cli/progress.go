package cli

import (
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
)

type progressBar struct {
	*progressbar.ProgressBar
	stage string
}

// progress shows that done of total steps of a stage are finished, if standard
// error is a terminal. The bar goes when the stage is complete or another begins.
func (c *console) progress(stage string, done, total int) {
	if !c.stderrTerminal {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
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
