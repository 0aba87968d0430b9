package segment

import "puzzler/internal/raster"

// quietHalos clears the faint ringing that JPEG leaves round strong edges, which would otherwise fill holes and join
// neighbours. It spares what is solidly above the faint level, as dark print is and ringing is not.
func quietHalos(difference *raster.Gray, factor int, faint, strong uint8) {
	const (
		reach     = 12  // px of the scan: most of a block of subsampled chroma
		blur      = 3   // px of the scan that belong to the edge itself
		coarsest  = 4   // factor: shrinking further averages ringing away
		peaks     = 3.5 // times the median ringing
		mostShare = 0.2 // of an edge's contrast, in a view that is not shrunk
	)
	if factor > coarsest {
		return
	}
	strongest, beside := raster.Dilate(difference, reach/factor), raster.Dilate(difference, max(blur/factor, 1))
	var shares raster.Histogram // in 1/1024
	for i, edge := range strongest.Pix {
		if edge > strong && beside.Pix[i] <= strong {
			shares[min(int(difference.Pix[i])<<10/int(edge), len(shares)-1)]++
		}
	}
	limit := int(min(peaks*float64(shares.Quantile(0.5)), mostShare*1024/float64(factor)))
	solid := raster.Open(difference, reach/2/factor+1)
	for i, edge := range strongest.Pix {
		if solid.Pix[i] <= faint && int(difference.Pix[i])<<10 < limit*int(edge) {
			difference.Pix[i] = 0
		}
	}
}
