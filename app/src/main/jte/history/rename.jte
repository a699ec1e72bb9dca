@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.history.Renames.Suggestion rename
@param java.util.List<String> pages
@template.parts.banner(tone = Tone.INFO,
  content = @`<strong>${rename.message()}</strong> If so, it can stay one column, with its name, type, views, templates and history.@if(!pages.isEmpty()) That can change what visitors see on ${dev.rowkeep.engine.base.text.Words.and(pages)}.@endif`,
  actions = @`
    @if(page.admin())
      <form class="row" hx-post="${table.url()}/renames" hx-swap="none" hx-sync="this:drop">
        @template.parts.csrf(page)
        <input type="hidden" name="column" value="${rename.column()}">
        <input type="hidden" name="header" value="${rename.header()}">
        <button class="button small primary">Yes, it was renamed</button>
        <button type="button" class="button small" hx-post="${table.url()}/renames/dismiss" hx-swap="none">No, it was not</button>
      </form>
    @endif
  `)
