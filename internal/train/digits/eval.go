package digits

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"puzzler/internal/parallel"
	"puzzler/internal/render"
	"puzzler/internal/sudoku/digits"
)

// Confusion counts cells by their true digit and then the digit read. 0 is empty.
type Confusion [10][10]int

// Evaluate reads each cell with the net alone, without the rules.
func Evaluate(ctx context.Context, model *digits.Model, cells []Cell) (Confusion, error) {
	read := make([]int, len(cells))
	err := parallel.For(ctx, len(cells), func(i int) {
		guess := model.Read(cells[i].Cut())
		read[i] = guess.Best()
	})
	var c Confusion
	for i, cell := range cells {
		c[cell.Digit][read[i]]++
	}
	return c, err
}

// Counts returns how many cells were read right, and how many there are.
func (c *Confusion) Counts() (right, total int) {
	for truth := range c {
		right, total = right+c[truth][truth], total+c.total(truth)
	}
	return right, total
}

func (c *Confusion) total(truth int) (sum int) {
	for _, count := range c[truth] {
		sum += count
	}
	return sum
}

func (c *Confusion) headline() string {
	right, total := c.Counts()
	return fmt.Sprintf("Accuracy %.2f%% (%d of %d cells)", 100*float64(right)/float64(max(total, 1)), right, total)
}

func className(digit int) string {
	if digit == 0 {
		return "empty"
	}
	return strconv.Itoa(digit)
}

// String returns the accuracy and the matrix as a table.
func (c *Confusion) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n%-9s", c.headline(), `true\read`)
	for read := range c {
		fmt.Fprintf(&b, "%7s", className(read))
	}
	b.WriteString("    right\n")
	for truth, row := range c {
		fmt.Fprintf(&b, "%-9s", className(truth))
		for _, count := range row {
			fmt.Fprintf(&b, "%7d", count)
		}
		if total := c.total(truth); total > 0 {
			fmt.Fprintf(&b, "%8.1f%%", 100*float64(row[truth])/float64(total))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Picture draws the matrix: green where right, red where wrong.
func (c *Confusion) Picture() image.Image {
	const box, left, top = 56, 110, 110 // px
	dc := render.Blank(left+10*box+20, top+10*box+20, render.Paper)
	face := render.Regular(15)
	render.Text(dc, c.headline(), left+5*box, 26, render.Bold(19), render.Ink)
	render.Text(dc, "read as", left+5*box, top-44, face, render.Ink)
	render.Text(dc, "true", 28, top+5*box, face, render.Ink)
	for truth, row := range c {
		middle := (float64(truth) + 0.5) * box
		render.Text(dc, className(truth), left+middle, top-16, face, render.Ink)
		render.Text(dc, className(truth), left-28, top+middle, face, render.Ink)
		for read, count := range row {
			x, y := float64(left+read*box), float64(top+truth*box)
			hue := render.Vermilion
			if read == truth {
				hue = render.Green
			}
			var shade color.Color = color.Gray{0xf4}
			if count > 0 { // the root lets a rare error show
				shade = render.Translucent(hue, 0.15+0.6*math.Sqrt(float64(count)/float64(c.total(truth))))
			}
			render.Rectangle(dc, x+1, y+1, box-2, box-2, shade)
			if count > 0 {
				render.Text(dc, strconv.Itoa(count), x+box/2, y+box/2, face, render.Ink)
			}
		}
	}
	return dc.Image()
}
