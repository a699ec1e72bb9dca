@import dev.rowkeep.app.publish.PublicRoutes
@param String title
@param String embed
@param gg.jte.Content content
<!doctype html>
<html lang="en" class="${embed.isEmpty() ? "published" : "published embedded"}" data-theme="${embed}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <link rel="icon" href="${PublicRoutes.asset("logo.svg")}">
  @for(String sheet : java.util.List.of("base.css", "controls.css", "parts.css", "tables.css", "public.css"))
    <link rel="stylesheet" href="${PublicRoutes.asset(sheet)}">
  @endfor
  @if(!embed.isEmpty())<script src="${PublicRoutes.asset("embedded.js")}" defer></script>@endif
</head>
<body>
<main>
${content}
</main>
</body>
</html>
