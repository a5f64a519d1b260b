#!/usr/bin/env bash
# Renews the downloads in output/ and the pictures in docs/. Needs Poppler and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
out=docs/pictures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
smackshapes() { cargo run --quiet -- "$@"; }

# pages NAME DPI PDF:PAGE... puts pages side by side.
pages() {
  local name=$1 dpi=$2 files=()
  for page in "${@:3}"; do
    files+=("$scratch/${page/:/-}.png")
    pdftoppm -r $((dpi * 3)) -f "${page#*:}" -l "${page#*:}" -png "$scratch/${page%:*}.pdf" >"${files[-1]}"
  done
  convert "${files[@]}" -resize 33.33% -bordercolor '#e2e2e2' -border 8 -background '#e2e2e2' -gravity center +append \
    -strip +dither -colors 200 "$out/$name.png"
}

for paper in a4 letter; do
  smackshapes generate --expansion --paper $paper -o output/smackshapes-$paper.pdf
done
smackshapes export png --expansion -o "$scratch/png"
cp "$scratch/png/hand.png" "$scratch/png/deck.png" $out/
smackshapes export kit --expansion -o "$scratch/kit"
convert "$scratch/kit/cover.png" -strip +dither -colors 255 $out/cover.png
smackshapes export png --project examples/las --expansion -o "$scratch/las"
cp "$scratch/las/hand.png" $out/example.png
# example NAME ID... puts cards of an example side by side.
example() {
  local files=()
  smackshapes export png --project "examples/$1" -o "$scratch/$1"
  for id in "${@:2}"; do files+=("$scratch/$1/$id.png"); done
  convert "${files[@]}" -resize 24% -bordercolor '#e2e2e2' -border 5 +append -strip +dither -colors 255 "$out/$1.png"
}
example moss-and-ember cinder-fox mossback-snail campfire fairy-ring back
example playing-cards spades-a hearts-7 clubs-10 diamonds-q red
example first-smackshapes card-1 card-2 card-3 card-29 card-30
smackshapes export png --project examples/lantern-isles --dpi 127 -o "$scratch/isles"
docs/box-game.sh "$scratch/isles" $out/lantern-isles.jpg
smackshapes generate --project examples/lantern-isles -o "$scratch/isles.pdf"
pages lantern-isles-sheets 36 isles:3 isles:5 isles:6 isles:7 isles:8
pages rulebook 70 isles:1 isles:2
WALK_THROUGH_PDF=$scratch/walk.pdf cargo test --quiet --test cli walk_through
pages walk-through 40 walk:1 walk:5 walk:7 walk:9 walk:11
looks=()
for style in classic pencil ink-saver bold; do
  smackshapes init "$scratch/$style" --from tests/samples/starters/units.csv --style $style >/dev/null
  smackshapes export png --project "$scratch/$style" -o "$scratch/$style/png"
  looks+=("$scratch/$style/png/row-5.png")
done
convert "${looks[@]}" -resize 30% -bordercolor '#e2e2e2' -border 5 +append -strip +dither -colors 255 $out/styles.png
smackshapes analyze --project examples/lantern-isles --by cost,spaces,terrain --hand 3 \
  --want "cost <= 2" --chart "$scratch/counts.png" >/dev/null
convert "$scratch/counts.png" -resize 50% -strip +dither -colors 64 $out/counts.png
smackshapes analyze --expansion --chart $out/balance.png >/dev/null

smackshapes generate --expansion --backs duplex --box -o "$scratch/duplex.pdf"
smackshapes generate --expansion --backs fold --landscape --no-rules -o "$scratch/fold.pdf"
smackshapes generate --expansion --ink-friendly -o "$scratch/ink.pdf"
smackshapes calibrate -o "$scratch/calibrate.pdf"
smackshapes shapez puzzles -o "$scratch/puzzles.pdf"
pages rules 90 duplex:1
pages duplex 45 duplex:9 duplex:10 duplex:11
pages fold 50 fold:2
pages ink-friendly 60 ink:5
pages calibrate 55 calibrate:1 calibrate:2
pages puzzles 75 puzzles:7 puzzles:8

smackshapes shapez stack CrCr---- ----RbRb --animate $out/merge.gif
smackshapes shapez stack RbRbRbRb CrCrCrCr --animate $out/overlap.gif
smackshapes shapez stack Cr----Cy RbRbRb-- --animate $out/overhang.gif
smackshapes shapez cut Cr----Cy:RbRbRb-- --animate $out/cut-shapez2.gif
smackshapes shapez cut Cr----Cy:RbRbRb-- --rules shapez1 --animate $out/cut-shapez1.gif
smackshapes shapez draw RuCwP-Cw:----Ru-- -o $out/pin.png

smackshapes shapez plan RuCw--Cw:----Ru-- --rules shapez1 --draw "$scratch/logo-shapez1.png" >/dev/null
smackshapes shapez plan RuCwP-Cw:----Ru-- --draw "$scratch/logo-shapez2.png" >/dev/null
for logo in logo-shapez1 logo-shapez2; do
  convert "$scratch/$logo.png" -resize 60% -strip +dither -colors 64 $out/$logo.png
done

smackshapes sketch docs/heart.svg -o "$scratch/heart.png"
convert "$scratch/heart.png" -background '#e2e2e2' -flatten -resize 240 -strip $out/heart.png
