# A name and a QR code, for a person or a thing.
colour: "#312e81"
accent: "#a5b4fc"
variables:
  name: {required: true, aliases: [full name, attendee, title, product]}
  role: {aliases: [job title, position, category, kind]}
  organisation: {aliases: [organization, company, team, brand]}
  qr: {aliases: [link, url, ticket, code, sku, id]}
front:
  fill: colour
  wide: {flow: across}
  layers:
    - grow: 1.6
      padding: 8
      gap: 2.4
      align: centre
      wide: {align: start, padding: 11}
      layers:
        - {text: "{name}", size: 12, lines: 2, bold: true, story: {size: 14, lines: 3}, wide: {size: 15, lines: 3}}
        - {text: "{role}", size: 5.4, lines: 2, bold: true, colour: accent, story: {size: 6.4}, wide: {size: 6.4}}
        - {text: "{organisation}", size: 4.6, lines: 2, faint: true, story: {size: 5.4}, wide: {size: 5.4}}
    - fill: white
      flow: across
      padding: 5
      gap: 5
      story: {flow: down, align: centre, padding: 10}
      wide: {flow: down, align: centre, grow: 1, padding: 8}
      layers:
        - {qr: "{qr}", height: 30, story: {height: 50}, wide: {height: 50}}
        - gap: 3
          square: {grow: 1}
          layers:
            - {picture: "{logo}", height: 10}
            - {text: "{action}", size: 4.6, lines: 2, bold: true, colour: colour}
end:
  fill: white
  padding: 10
  gap: 4
  align: centre
  layers:
    - {picture: "{logo}", height: 12}
    - {qr: "{qr}", height: 46}
    - {text: "{name}", size: 6, lines: 2, bold: true, colour: colour}
    - {text: "{action}", size: 4.6}
