# A shelf label: the name, and a price that can be read from afar.
colour: "#17332c"
accent: "#ffd23f"
variables:
  title: {required: true, aliases: [name, product, product name]}
  price: {required: true, aliases: [unit price, sale price, amount]}
  subtitle: {aliases: [tagline, category, kind, brand]}
  code: {aliases: [sku, ean, barcode, article number]}
  link: {aliases: [url, product url, web]}
front:
  fill: white
  wide: {flow: across}
  layers:
    - grow: 1
      padding: 7
      gap: 3
      story: {padding: 9}
      wide: {padding: 9, grow: 1.1}
      layers:
        - {picture: "{logo}", height: 9, story: {height: 12}}
        - grow: 1
          gap: 2
          layers:
            - {text: "{title}", size: 11, lines: 3, bold: true, colour: colour, story: {size: 13, lines: 5}, wide: {size: 12, lines: 4}}
            - {text: "{subtitle}", size: 4.6, lines: 2, faint: true, story: {size: 5.6}, wide: {size: 5.4}}
    - wide: {grow: 1}
      layers:
        - fill: accent
          padding: 7
          story: {padding: 9, height: 55}
          wide: {grow: 1, align: centre}
          layers:
            - {text: "{price}", size: 22, bold: true, colour: colour, story: {size: 25}, wide: {size: 25}}
        - fill: colour
          flow: across
          padding: 7
          gap: 4
          square: {padding: 3, inset: 4}
          story: {padding: 6, inset: 3}
          layers:
            - grow: 1
              gap: 0.6
              layers:
                - {text: "{action}", size: 4.4, lines: 2, bold: true, story: {size: 5.2}}
                - {text: "{code}", size: 3.6, faint: true, story: {size: 4.2}}
            - {qr: "{link}", height: 16, radius: 1, story: {height: 24}, wide: {height: 22}}
end:
  fill: accent
  padding: 10
  gap: 4
  align: centre
  layers:
    - {picture: "{logo}", height: 14}
    - {text: "{price}", size: 22, bold: true, colour: colour}
    - {text: "{action}", size: 5, bold: true, fill: colour, padding: 2.6, radius: 9}
