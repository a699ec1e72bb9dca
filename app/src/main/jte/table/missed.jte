@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param java.util.List<dev.rowkeep.engine.store.table.Column> missed
!{var column = missed.get(0);}
@template.parts.banner(tone = Tone.WARN,
  content = @`
    @if(missed.size() == 1)
      <strong>The source no longer sends the column “${column.name()}”.</strong> It went missing @template.parts.time(page = page, at = column.absence().since()), and keeps its old values.
    @else
      <strong>The source no longer sends ${missed.size()} columns.</strong> They keep their old values until they are back.
    @endif
  `,
  actions = @`
    @if(page.admin())
      <button type="button" class="button small" hx-get="${table.url()}/missing" hx-target="#dialog">Repair or delete</button>
      @if(missed.size() == 1)@template.parts.action(page = page, action = table.url() + "/columns/" + column.number() + "/dismiss", label = "Dismiss", look = "small")@endif
    @endif
  `)
