@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.table.ColumnPages
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.store.table.Table stored
@param dev.rowkeep.engine.store.table.Column column
@param java.util.List<String> pages
@param boolean hashed
@param Link link
!{var url = table.url() + "/columns/" + column.number();}
@template.parts.dialog(id = "column", title = column.name(), content = @`
  <div class="summary" hx-get="${new Link(url + "/summary", link.parameters()).toString()}" hx-trigger="load">@template.parts.progress(label = "Counting…")</div>
  <div class="row">
    <button type="button" class="button small" hx-get="${new Link(url + "/filter", link.parameters()).toString()}" hx-target="#dialog">Filter by this column</button>
    @if(page.admin() && column.isMissing())<button type="button" class="button small" hx-get="${table.url()}/missing" hx-target="#dialog">Repair or delete</button>@endif
  </div>
  @if(page.admin())<hr>@template.parts.form(page = page, action = url, content = @`
    @template.parts.version(ColumnPages.version(column))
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
    @if(!table.stream().detached())
      <details class="fold">
        <summary>Personal data</summary>
        <div class="stack tight">
          <p class="help">${hashed ? "Only codes that cannot be read back are stored in this column." : "Excluding erases this column. Hashing turns each cell into a code that cannot be read back."} The stream picker can bring an excluded column back.</p>
          <div class="row">
            <button type="button" class="button danger" hx-post="${url}/exclude" hx-swap="none" hx-confirm="Erase this column and its history for good, and leave it out of every sync?">Exclude column</button>
            @if(hashed)
              <button type="button" class="button" hx-post="${url}/include" hx-swap="none" hx-confirm="Store this column's real cells from the next sync on?">Stop hashing</button>
            @else
              <button type="button" class="button danger" hx-post="${url}/hash" hx-swap="none" hx-confirm="Replace this column's cells and their history with hashes, for good?">Hash column</button>
            @endif
          </div>
        </div>
      </details>
    @endif
    @if(!pages.isEmpty())@template.parts.banner(tone = Tone.WARN, content = @`This column is used by ${dev.rowkeep.engine.base.text.Words.and(pages)}. Hiding it here does not hide it there, and another type can change what visitors see.`)@endif
    <div class="row spread">
      <div class="row">
        <button type="button" class="button" hx-post="${url}/hide" hx-swap="none">Hide column</button>
        @if(table.stream().detached())<button type="button" class="button danger" hx-post="${url}/delete" hx-swap="none" hx-confirm="Delete this column and all its cells?">Delete column</button>@endif
      </div>
      @template.parts.confirm(label = "Save")
    </div>
  `)@endif
`)
