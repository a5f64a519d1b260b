// The card list in cards.json, as A4 sheets or, with `--input mode=cards`, one card a page.
#let list = json("cards.json")
#let card-size = (width: 63.5mm, height: 88.9mm)
#set text(font: "Patrick Hand", size: 12pt)

#let centered(x, y, body) = place(dx: x - 20mm, dy: y - 20mm, box(width: 40mm, height: 40mm, align(center + horizon, body)))

#let face(card) = box(..card-size, {
  place(image("frame.png", ..card-size))
  for (rank, shape) in card.ranking.enumerate() {
    centered(12.85mm + rank * 12.6mm, 8.7mm, image(shape + ".png", width: 6.5mm))
  }
  // About the sizes that the cards themselves have, with the sprite's clear rim.
  let size = (26mm, 26mm, 21mm, 19mm).at(card.number - 1, default: 15mm)
  for index in card.slots {
    let slot = list.slots.at(index)
    let sprite = image(card.shape + "-" + card.color + ".png", width: size)
    centered(slot.x * card-size.width, slot.y * card-size.height, rotate(calc.rem(index * 7, 25) * 1deg - 12deg, sprite))
  }
  if card.action != none { centered(36mm, 78mm, card.action.text) }
})

#if sys.inputs.at("mode", default: "") == "cards" {
  set page(..card-size, margin: 0mm)
  for card in list.cards { page(face(card)) }
} else {
  set page("a4", margin: (x: 9.75mm, y: 15.1mm))
  for sheet in list.cards.chunks(9) {
    page({
      for cut in range(4) {
        for y in (-7mm, 267.7mm) { place(dx: cut * card-size.width, dy: y, line(length: 6mm, angle: 90deg, stroke: 0.15mm)) }
        for x in (-5.75mm, 191.5mm) { place(dx: x, dy: cut * card-size.height, line(length: 4.75mm, stroke: 0.15mm)) }
      }
      grid(columns: 3, ..sheet.map(face))
    })
  }
}
