@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param java.util.List<dev.rowkeep.engine.store.table.Column> columns
@param java.util.List<String> pages
@param java.util.List<dev.rowkeep.engine.store.table.Column> sent
@template.parts.dialog(id = "missing", title = "Missing columns", content = @`
  @if(columns.isEmpty())
    <p>The source sends every column of this table.</p>
  @else
    @template.parts.form(page = page, action = table.url() + "/renames", content = @`
      <p>If a column was only renamed at the source, it can stay one column, with its views, templates and history.</p>
      <div class="columns">
        <div class="field"><label for="renamed">The column</label><select id="renamed" name="column">@for(var column : columns)<option value="${column.name()}">${column.name()}</option>@endfor</select></div>
        <div class="field"><label for="renamed-to">is now called</label><select id="renamed-to" name="header" required><option value="">choose…</option>@for(var column : sent)<option value="${column.origin()}">${column.origin()}</option>@endfor</select></div>
      </div>
      <div class="row end"><button class="button">Make them one column</button></div>
    `)
    <hr>
    @template.parts.form(page = page, action = table.url() + "/missing/drop", content = @`
      <p>The source no longer sends these columns. Deleting one removes its cells and their history. It cannot be undone.@if(!pages.isEmpty()) It changes ${dev.rowkeep.engine.base.text.Words.and(pages)}.@endif</p>
      @for(var column : columns)
        !{var url = table.url() + "/columns/" + column.number();}
        <div class="row spread">
          <strong class="grow">${column.name()}</strong>
          @if(!column.absence().dismissed())<button type="button" class="button small" hx-post="${url}/dismiss" hx-swap="delete">Stop warning</button>@endif
          @if(columns.size() > 1)<button type="button" class="button small danger" hx-post="${url}/drop" hx-swap="none" hx-confirm="Delete this column and its history for good?">Delete</button>@endif
        </div>
      @endfor
      @template.parts.confirm(label = columns.size() == 1 ? "Delete for good" : "Delete all for good", danger = true)
    `)
  @endif
`)
