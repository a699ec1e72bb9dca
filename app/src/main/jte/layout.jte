@import dev.rowkeep.app.web.*
@import gg.jte.Content
@param Page page
@param String title
@param Content content
@param boolean narrow = false
@param Content head = null
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"disableInheritance":true,"historyCacheSize":0,"refreshOnHistoryMiss":true,"attributesToSettle":[]}'>
  <title>${title} · Rowkeep</title>
  <link rel="icon" href="${Assets.url("logo.svg")}">
  @for(String sheet : java.util.List.of("base.css", "controls.css", "parts.css", "tables.css"))
    <link rel="stylesheet" href="${Assets.url(sheet)}">
  @endfor
  <script src="${Assets.url("theme.js")}"></script>
  <script src="${Assets.url("htmx.js")}" defer></script>
  <script src="${Assets.url("app.js")}" defer></script>
  <script src="${Assets.url("requests.js")}" defer></script>
  ${head}
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="topbar">
  <div>
    <a class="brand" href="/" aria-label="Rowkeep"><img src="${Assets.url("logo.svg")}" width="26" height="26" alt=""><span class="wide-only">Rowkeep</span></a>
    @if(page.user() != null)
      !{var inSettings = page.path().startsWith("/settings");}
      <nav aria-label="Main">
        <a href="/" aria-current="${inSettings ? null : "true"}">Connections</a>
        @for(Tab first : Tab.shown(Tabs.SETTINGS, page).stream().limit(1).toList())
          <a href="/settings${first.path()}" aria-current="${inSettings ? "true" : null}">Settings</a>
        @endfor
      </nav>
    @endif
    <div class="row push">
      <button type="button" class="button quiet square" data-switch-theme aria-label="Switch between light and dark">@template.parts.icon("theme")</button>
      @if(page.user() != null)
        <details class="menu">
          <summary class="button quiet" aria-label="Account: ${page.user()}">@template.parts.icon("user")<span class="wide-only">${page.user()}</span></summary>
          <div>
            <p class="small muted">Signed in as ${page.admin() ? "an admin" : "a viewer"}</p>
            <form id="sign-out" method="post" action="/sign-out">@template.parts.csrf(page)<button>Sign out</button></form>
          </div>
        </details>
      @endif
    </div>
  </div>
</header>
<main id="main" tabindex="-1" class="${narrow ? "narrow" : null}">
  @if(page.flash() != null)
    <div role="status">@template.parts.message(page.flash())</div>
  @endif
  ${content}
</main>
<div id="dialog"></div>
<div id="again"></div>
<div id="toast" class="toast" role="alert"></div>
<template id="no-answer"><div data-no-answer>@template.parts.banner(tone = Tone.BAD, content = @`Rowkeep did not answer. Check that it is running, then try again.`)</div></template>
</body>
</html>
