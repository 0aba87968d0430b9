package picture

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// videoContainers are the only ones ffmpeg may open. Playlists are left out,
// since they would have it read other files.
const videoContainers = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,h264,hevc,yuv4mpegpipe"

// IsVideo reports whether a file that IsPicture rejects is meant as a video, by its name or its content.
func IsVideo(path string) bool {
	extensions := []string{".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".mts", ".m2ts", ".3gp", ".wmv", ".flv", ".ogv", ".y4m"}
	if slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var start [12]byte
	_, _ = io.ReadFull(file, start[:]) // a short file matches nothing
	return string(start[4:8]) == "ftyp" || string(start[8:]) == "AVI " || string(start[:4]) == "\x1a\x45\xdf\xa3"
}

// Frames decodes a video with the ffmpeg program, upright, at most perSecond
// frames a second and maxSide pixels a side. An error is the last thing yielded.
func Frames(ctx context.Context, path string, perSecond, maxSide int) iter.Seq2[image.Image, error] {
	return func(yield func(image.Image, error) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		cmd := exec.CommandContext(ctx, "ffmpeg", ffmpegArguments(path, perSecond, maxSide)...)
		var complaint firstLine
		cmd.Stderr = &complaint
		pipe, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if errors.Is(err, exec.ErrNotFound) {
			err = errors.New("reading video needs the ffmpeg program; install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or take a photo")
		}
		if err != nil {
			yield(nil, fmt.Errorf("%s: %w", path, err))
			return
		}
		for frames := bufio.NewReader(pipe); ; {
			frame, err := readPPM(frames, maxSide)
			if err != nil {
				break
			}
			if !yield(frame, nil) {
				stop()
				_ = cmd.Wait() // it was just killed
				return
			}
		}
		_ = pipe.Close() // so that it cannot wait on a reader that has gone
		err = cmd.Wait()
		if ctx.Err() != nil {
			yield(nil, ctx.Err())
		} else if err != nil {
			yield(nil, fmt.Errorf("%s: %w", path, videoError(cmp.Or(complaint.String(), err.Error()))))
		}
	}
}

// videoError blames the file only if ffmpeg does. It may just lack a codec.
func videoError(complaint string) error {
	blamesFile := func(words string) bool { return strings.Contains(complaint, words) }
	if slices.ContainsFunc([]string{"Invalid data", "moov atom", "End of file", "EBML", "partial file", "prematurely"}, blamesFile) {
		return fmt.Errorf("%w or not a video (ffmpeg: %s); check that it plays", ErrDamaged, complaint)
	}
	return unsupported("this video (ffmpeg: "+complaint+")", "save it as MP4 with H.264, or take a photo")
}

func ffmpegArguments(path string, perSecond, maxSide int) []string {
	// Frames are dropped but never repeated, so that two which agree are two looks. The option that says so
	// changed its name in ffmpeg 5.1, so the frames are instead renumbered to a steady one a second.
	filter := fmt.Sprintf(`select='isnan(prev_selected_t)+gte(t-prev_selected_t,0.95/%d)',setpts=N/TB,`+
		`scale='min(iw,%[2]d)':'min(ih,%[2]d)':force_original_aspect_ratio=decrease`, perSecond, maxSide)
	return []string{
		"-nostdin", "-loglevel", "error", "-protocol_whitelist", "file", "-format_whitelist", videoContainers,
		"-i", "file:" + path, // the prefix keeps a name from being read as an option or an address
		"-map", "0:v:0", "-vf", filter, "-r", "1", "-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe", "pipe:1",
	}
}

// readPPM reads one frame as ffmpeg writes it.
func readPPM(r *bufio.Reader, maxSide int) (image.Image, error) {
	var width, height int
	if _, err := fmt.Fscanf(r, "P6\n%d %d\n255\n", &width, &height); err != nil {
		return nil, err
	}
	if min(width, height) < 1 || max(width, height) > maxSide {
		return nil, ErrTooLarge
	}
	frame, row := image.NewRGBA(image.Rect(0, 0, width, height)), make([]byte, 3*width)
	for y := range height {
		if _, err := io.ReadFull(r, row); err != nil {
			return nil, err
		}
		for x := range width {
			*(*[4]byte)(frame.Pix[y*frame.Stride+4*x:]) = [4]byte{row[3*x], row[3*x+1], row[3*x+2], 255}
		}
	}
	return frame, nil
}

// firstLine keeps the start of what is written to it.
type firstLine struct{ kept []byte }

func (f *firstLine) Write(p []byte) (int, error) {
	const most = 300
	f.kept = append(f.kept, p[:min(len(p), most-len(f.kept))]...)
	return len(p), nil
}

// String leaves out the "[demuxer @ address]" that ffmpeg starts with.
func (f *firstLine) String() string {
	line, _, _ := bytes.Cut(f.kept, []byte("\n"))
	if _, rest, found := bytes.Cut(line, []byte("] ")); found && line[0] == '[' {
		line = rest
	}
	return string(bytes.TrimSpace(line))
}
