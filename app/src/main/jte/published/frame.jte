@import dev.rowkeep.app.publish.PublicRoutes
@param String title
@param String embed
@param gg.jte.Content content
@param gg.jte.Content head = null
@param String accent = ""
<!doctype html>
<html lang="en" class="published${embed.isEmpty() ? "" : " embedded"}${accent.isEmpty() ? "" : " branded"}" data-theme="${embed}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <link rel="icon" href="${PublicRoutes.asset("logo.svg")}">
  @for(String sheet : java.util.List.of("base.css", "controls.css", "parts.css", "tables.css", "public.css"))
    <link rel="stylesheet" href="${PublicRoutes.asset(sheet)}">
  @endfor
  @if(!accent.isEmpty())<link rel="stylesheet" href="${dev.rowkeep.app.web.Link.to("/p/_/accent.css").with("colour", accent).toString()}">@endif
  ${head}
  @if(!embed.isEmpty())<script src="${PublicRoutes.asset("embedded.js")}" defer></script>@endif
</head>
<body>
<main>
${content}
</main>
</body>
</html>
