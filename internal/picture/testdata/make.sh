#!/bin/sh
# Draws clean.png and saves it as other programs do. Needs Debian's ffmpeg, imagemagick, libheif-examples, libjpeg-turbo-progs and libtiff-tools.
set -eu
cd "$(dirname "$0")"
mkdir -p colour grey bilevel other

convert -size 150x134 gradient:'#fafafa-#507090' \
  -fill '#d03020' -draw 'rectangle 8,8 55,47' -fill '#20a040' -draw 'circle 110,34 130,34' \
  -fill '#080808' -draw 'polygon 16,120 60,72 70,124' -blur 0x1 -depth 8 -strip PNG24:clean.png
convert clean.png -colorspace Gray -strip grey.png
convert grey.png -threshold 50% -strip bilevel.png

from() {
  source=$1
  shift
  convert "$source.png" -strip "$@"
}
from clean -quality 92 -sampling-factor 2x2 colour/baseline.jpg
from clean -quality 92 -sampling-factor 2x1 colour/422.jpg
from clean -quality 92 -sampling-factor 2x2,2x1,1x2 colour/odd-sampling.jpg
from clean -quality 92 -interlace JPEG colour/progressive.jpg
jpegtran -progressive -restart 3B -outfile colour/progressive-restarts.jpg colour/baseline.jpg
from clean -quality 92 -sampling-factor 3x1 colour/thirds.jpg
from clean -quality 92 -sampling-factor 1x1,2x2,2x2 colour/fine-chroma.jpg
from clean -quality 92 -colorspace CMYK colour/cmyk.jpg
from clean PNG48:colour/16-bit.png
from clean PNG32:colour/alpha.png
from clean -interlace PNG PNG24:colour/interlaced.png
from clean +dither -colors 255 PNG8:colour/palette.png
from clean +dither -colors 255 colour/palette.gif
from clean +dither -colors 255 -compress none BMP3:colour/palette.bmp
from clean -compress lzw colour/lzw.tif
from clean -compress zip -depth 16 -define tiff:endian=msb colour/16-bit.tif
from clean -compress zip -define tiff:tile-geometry=64x64 colour/tiled.tif
from clean -compress jpeg -quality 92 colour/jpeg.tif
from clean -compress zip -colorspace CMYK colour/cmyk.tif
tiffcp -c jpeg:92 -r 16 colour/lzw.tif colour/jpeg-ycbcr.tif
from clean -quality 92 colour/lossy.webp
from clean -define webp:lossless=true colour/lossless.webp
from grey -quality 92 grey/grey.jpg
from grey -define png:bit-depth=16 -depth 16 grey/16-bit.png
from grey -compress zip -depth 16 grey/16-bit.tif
from grey -compress rle grey/packbits.tif
from bilevel -type bilevel bilevel/1-bit.png
from bilevel -type bilevel BMP3:bilevel/1-bit.bmp
from bilevel -type bilevel -compress group4 bilevel/group4.tif
from bilevel -type bilevel -compress fax bilevel/group3.tif
from bilevel -type bilevel -compress group4 -define quantum:polarity=min-is-black -define tiff:rows-per-strip=50 bilevel/group4-black-is-zero.tif
tiffcp -c g3:2d:fill -f lsb2msb -r 50 bilevel/group4.tif bilevel/group3-2d.tif
from bilevel -type bilevel -compress fax -define tiff:tile-geometry=64x64 bilevel/group3-tiled.tif
tiffcp -c none -f lsb2msb -r 50 bilevel/group4.tif bilevel/low-bit-first.tif
tiffcp -c lzw -f lsb2msb grey/packbits.tif grey/low-bit-first.tif
from bilevel -transparent white PNG8:bilevel/transparent-palette.png
from bilevel -transparent white PNG32:bilevel/transparent.png
from bilevel -transparent white -define webp:lossless=true bilevel/transparent.webp

heif-enc -q 70 -o colour/phone.heic clean.png
heif-enc -q 70 -b 10 -o colour/10-bit.heic colour/16-bit.png
heif-enc -q 70 --full_range_flag=0 -o colour/video-range.heic clean.png
heif-enc -q 70 --matrix_coefficients=1 -o colour/bt709.heic clean.png
heif-enc -A -q 80 -o colour/photo.avif clean.png
ffmpeg -y -loglevel error -i clean.png -pix_fmt yuv420p10le -crf 10 colour/10-bit.avif
from clean -rotate -90 -orient RightTop -compress lzw colour/turned.tif

tiff2pdf -z -o colour/flate.pdf colour/lzw.tif
tiff2pdf -j -q 92 -o colour/jpeg.pdf colour/lzw.tif
tiff2pdf -o bilevel/group4.pdf bilevel/group4.tif

convert clean.png grey.png bilevel.png -strip -compress zip other/three-pages.tif
tiff2pdf -z -o other/three-pages.pdf other/three-pages.tif
from clean -compress zip TIFF64:other/big.tif
from clean -resize 16x16 -colorspace CMYK -compress jpeg other/cmyk-jpeg.tif
from clean -resize '100%x50%' -density 200x100 -compress zip other/tall-pixels.tif
