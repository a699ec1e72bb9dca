@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.table.ColumnPages
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.store.table.Table stored
@param dev.rowkeep.engine.store.table.Column column
@param java.util.List<String> pages
!{var url = table.url() + "/columns/" + column.number();}
@template.parts.dialog(id = "column", title = column.name(), content = @`
  @template.parts.form(page = page, action = url, content = @`
    @template.parts.field(label = "Name", name = "name", value = column.name(), required = true, help = column.origin().isBlank() ? null : "The source calls it “" + column.origin() + "”. Renaming it here does not disturb syncs.")
    <div class="columns">
      @template.parts.select(label = "Type", name = "type", options = ColumnPages.types(), value = dev.rowkeep.spi.Slugs.of(column.format().type()), help = "Cells keep their text, so you can change it back.")
      @template.parts.select(label = "Place", name = "place", options = ColumnPages.places(stored, column))
    </div>
    <details class="fold">
      <summary>How dates and numbers are written</summary>
      <div class="columns">
        <div class="field">
          <label for="date-order">Date order</label>
          <select id="date-order" name="date-order"><option value="">As it is</option><option value="dmy">day, month, year</option><option value="mdy">month, day, year</option><option value="ymd">year, month, day</option></select>
        </div>
        <div class="field">
          <label for="decimal-mark">Decimal mark</label>
          <select id="decimal-mark" name="decimal-mark"><option value="">As it is</option><option value="point">point: 1,234.50</option><option value="comma">comma: 1.234,50</option></select>
        </div>
      </div>
    </details>
    @if(!pages.isEmpty())@template.parts.banner(tone = Tone.WARN, content = @`This column is used by ${dev.rowkeep.engine.base.text.Words.and(pages)}. Hiding it here does not hide it there, and another type can change what visitors see.`)@endif
    <div class="row spread">
      <div class="row">
        <button type="button" class="button" hx-post="${url}/hide" hx-swap="none">Hide column</button>
        @if(table.stream().detached())<button type="button" class="button danger" hx-post="${url}/delete" hx-swap="none" hx-confirm="Delete this column and all its cells?">Delete column</button>@endif
      </div>
      @template.parts.confirm(label = "Save")
    </div>
  `)
`)
