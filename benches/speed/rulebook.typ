// What the benchmark's rules.md says, with each piece drawn by the table deck's own function.
#import "deck.typ": face, icon
#set text(font: "Andika", size: 9.7pt)
#set page(paper: "a4", margin: 15.75mm, columns: 2, numbering: "1")
#set par(leading: 0.66em)
#show heading: set text(maroon)
#let cards = csv("cards.csv").slice(1)
#let piece(number) = figure(scale(58%, reflow: true, face(cards.at(number))), caption: [Card #number], numbering: none)
#let callout(body) = block(fill: maroon.lighten(90%), stroke: (left: 1mm + maroon), inset: 2mm, width: 100%, body)
#place(top, float: true, scope: "parent", block(fill: maroon, width: 100%, inset: 6mm, radius: 3mm, text(38pt, white)[The rules]))

