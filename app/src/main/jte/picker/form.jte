@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.app.web.connection.Picker picker
@param dev.rowkeep.spi.Problem problem = null
@if(problem != null)
  @template.parts.banner(tone = Tone.WARN, content = @`<strong>${problem.message()}</strong> ${problem.fix()} <p>Below is what the source offered when it last answered.</p>`, actions = @`@template.parts.remedies(page, problem.remedies(), problem.subject())`)
@endif
<%-- No submit button, so that Enter in the search box saves nothing. --%>
<form id="picker" class="card picker" data-no-submit data-url="${picker.url()}" hx-swap="none" novalidate>
  @template.parts.csrf(page)
  @template.parts.version(dev.rowkeep.app.web.connection.Picker.version(picker.draft()))
  <header>
    <div class="search">
      @template.parts.icon("search")
      <input type="search" name="search" placeholder="Search streams" aria-label="Search streams" autocomplete="off">
    </div>
    <div class="row" id="picker-actions">
      @if(problem == null)<span class="help">As the source offered them just now.</span>
      <button type="button" class="button" hx-get="${picker.url()}/advice" hx-target="#dialog">What should I sync?</button>@endif
    </div>
  </header>
  @template.picker.bulk(picker, false)
  <div class="scroll">
    <table class="list stacks">
      <thead><tr><th scope="col">Stream</th><th scope="col">Mode</th><th scope="col" title="The column that tells a sync where it stopped last time">Cursor</th><th scope="col" title="The columns that tell the rows apart">Key</th></tr></thead>
      @template.picker.lines(picker)
    </table>
  </div>
  @template.picker.save(picker, false)
</form>
