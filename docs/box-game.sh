#!/usr/bin/env bash
# Lays the example box game out on a table: docs/box-game.sh PICTURES FILE.jpg. Needs ImageMagick.
# PICTURES is its `export png` at 127 dpi, so a millimeter is 5 pixels.
set -euo pipefail
pictures=$1
table=(-size 3100x1500 radial-gradient:'#f3e9d4-#dcc9a3')

# lay PIECE X Y [TURN] puts a piece's middle so many tenths of a millimeter from the table's.
lay() {
  table+=("(" "$pictures/$1.png" -background none -rotate "${4:-0}"
    "(" +clone -background black -shadow 50x5+2+5 ")" +swap -gravity none -background none -layers merge +repage ")"
    -gravity center -geometry "$(printf '%+d%+d' $(($2 / 2 + 2)) $(($3 / 2 + 5)))" -composite)
}
# island PIECE COLUMN HALF-ROW puts a tile on a space, counted from the middle one.
island() { lay "islands/$1" $(($2 * 781 / 2)) $(($3 * 451 / 2 - 112)); }

lay board/board 0 0
island pine-little 0 -4
island reef-great 1 -3
island crag-great -1 -1
island market-little 2 0
island olive-great -2 2
island ember-little 1 3
island crag-little-back -1 3
island market-great-back 1 -1
lay crew/puffin-pilot -2500 -820 -8
lay crew/fox-trader -2560 30 5
lay crew/octopus-cook -2470 860 -4
lay crew/walrus-captain 2500 -830 7
lay crew/back 1508 -816
lay winds/back 1484 20
lay winds/gale 2290 90 -6
lay winds/fair-breeze 2720 150 8
lay tokens/red-ship -781 -563
lay tokens/gold-ship 781 339
tokens=(coin wood stone fish oil coin wood green-ship fish purple-ship red-score green-score)
for place in "${!tokens[@]}"; do
  row=$((place / 4))
  lay "tokens/${tokens[place]}" $((2180 + place % 4 * 215 + row % 2 * 100)) $((690 + row * 195))
done
convert "${table[@]}" -resize 50% -strip -quality 88 "$2"
