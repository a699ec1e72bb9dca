# A picture above its title and price.
colour: "#14213d"
accent: "#fca311"
variables:
  picture: {aliases: [image, photo, image url, image link, picture url, img, thumbnail]}
  title: {required: true, aliases: [name, product, product name]}
  price: {aliases: [unit price, sale price, amount]}
  subtitle: {aliases: [tagline, category, kind, brand]}
front:
  fill: white
  wide: {flow: across}
  layers:
    - grow: 1.15
      layers:
        - {padding: 3, layers: [{picture: "{logo}", height: 7}], story: {padding: 5, align: centre}}
        - {picture: "{picture}", grow: 1}
    - fill: colour
      padding: 6
      gap: 1.8
      story: {padding: 9, gap: 3}
      wide: {grow: 1, padding: 9, gap: 3}
      layers:
        - {text: "{subtitle}", size: 3.4, faint: true, story: {size: 4.2}, wide: {size: 4.2}}
        - {text: "{title}", size: 6.6, lines: 2, bold: true, story: {size: 8.5, lines: 3}, wide: {size: 8.5, lines: 4}}
        - flow: across
          gap: 3
          story: {flow: down, gap: 5}
          wide: {flow: down, gap: 5}
          layers:
            - {text: "{price}", size: 9.5, bold: true, colour: accent, grow: 1, story: {size: 13, grow: 0}, wide: {size: 13, grow: 0}}
            - {text: "{action}", size: 3.6, bold: true, fill: accent, padding: 2, radius: 9, story: {size: 4.6}, wide: {size: 4.4}}
end:
  fill: white
  padding: 10
  gap: 4
  align: centre
  layers:
    - {picture: "{logo}", height: 16}
    - {text: "{title}", size: 7.5, lines: 3, bold: true, colour: colour}
    - {text: "{price}", size: 13, bold: true, colour: colour}
    - {text: "{action}", size: 4.6, bold: true, fill: accent, padding: 2.6, radius: 9}
