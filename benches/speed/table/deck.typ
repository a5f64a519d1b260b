// What front.toml draws, as A4 sheets or, with `--input mode=cards`, one card a page.
#set text(font: "Andika", size: 9pt)
#let trim = (width: 63.5mm, height: 88.9mm)
#let at(x, y, width, height, ..rest) = place(dx: x * 1mm, dy: y * 1mm, box(width: width * 1mm, height: height * 1mm, ..rest))
#let icon = box(baseline: 15%, image("art/icons/fire.svg", height: 1em))

#let face((name, kind, cost, art, rules)) = box(..trim, fill: (attack: maroon, spell: navy, ally: teal).at(kind), {
  let (before, bold, after) = rules.split("**")
  at(4, 15, 55.5, 36, image("art/pictures/" + art + ".jpg", width: 100%, height: 100%, fit: "cover"))
  at(50.5, 4, 9, 9, fill: white, radius: 50%, align(center + horizon, text(14pt, cost)))
  at(4, 4, 45, 9, align(horizon, text(13pt, white, name)))
  at(4, 53, 55.5, 32, fill: white, radius: 2mm, inset: 2mm, before + strong(bold) + after.split("[fire]").join(icon))
})

#let faces = csv("cards.csv").slice(1).map(face)
#let is-sheets = sys.inputs.at("mode", default: none) == none
#set page(..if is-sheets { (paper: "a4", margin: (x: 9.75mm, y: 15mm)) } else { (..trim, margin: 0pt) })
#if is-sheets { grid(columns: 3, ..faces) } else { faces.join(pagebreak()) }
