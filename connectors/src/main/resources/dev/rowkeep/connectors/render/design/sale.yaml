# The old price, struck out, beside the new one.
colour: "#c1121f"
accent: "#ffe14d"
variables:
  picture: {aliases: [image, photo, image url, image link, picture url, img, thumbnail]}
  title: {required: true, aliases: [name, product, product name]}
  price: {required: true, aliases: [new price, sale price, now]}
  old_price: {aliases: [was, regular price, list price, compare at price, rrp]}
  label: {otherwise: SALE}
front:
  fill: colour
  padding: 5
  gap: 3
  story: {padding: 8, gap: 6}
  wide: {flow: across, padding: 7, gap: 8}
  layers:
    - {picture: "{picture}", grow: 1, fill: white, radius: 3}
    - gap: 1.5
      story: {gap: 3}
      wide: {grow: 1, gap: 3}
      layers:
        - flow: across
          gap: 2
          layers:
            - {text: "{label}", size: 4.2, bold: true, fill: accent, padding: 1.3, radius: 1.2, story: {size: 6}, wide: {size: 6}}
            - {picture: "{logo}", height: 7.6, fill: white, padding: 1.2, radius: 1.2, story: {height: 9.8}, wide: {height: 9.8}}
        - {text: "{title}", size: 5.8, lines: 2, bold: true, story: {size: 8.5, lines: 3}, wide: {size: 8.5, lines: 3}}
        - flow: across
          gap: 3
          story: {flow: down}
          wide: {flow: down}
          layers:
            - square: {flow: across, gap: 2.5, grow: 1}
              layers:
                - {text: "{price}", size: 11, bold: true, colour: accent, story: {size: 19}, wide: {size: 18}}
                - {text: "{old_price}", size: 5, strike: true, story: {size: 8}, wide: {size: 7.5}}
            - {text: "{action}", size: 3.4, bold: true, fill: white, colour: colour, padding: 1.8, radius: 9, story: {size: 4.8}, wide: {size: 4.6}}
end:
  fill: colour
  padding: 10
  gap: 3
  align: centre
  layers:
    - {picture: "{logo}", height: 16, fill: white, padding: 2.5, radius: 2}
    - {text: "{old_price}", size: 8, strike: true}
    - {text: "{price}", size: 22, bold: true, colour: accent}
    - {text: "{action}", size: 5, bold: true, fill: white, colour: colour, padding: 2.6, radius: 9}
