@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.manage.status.Freshness freshness
@param java.util.Map<String, String> schedules
@param boolean exists
!{var connection = table.connection();}
!{var stream = table.stream();}
!{var last = stream.last();}
<section class="card" aria-label="Source">
  <header>
    @template.source.address(connection.seenBy(page.admin()))
    @if(page.admin())
      <div class="row">
        @if(exists)<button id="open-detach" type="button" class="button quiet" data-open="detach">Import and detach</button>@endif
        @if(stream.on())
          @if(connection.kind().equals("upload"))<button id="open-upload" type="button" class="button" data-open="upload">@template.parts.icon("upload")Upload a new version</button>@endif
          @template.sync.button(page, connection, "Re-import", stream.stream(), "force", "", "Reads everything again and compares every cell. Rows keep their identity.")
          @template.sync.button(page, connection, "Sync now", stream.stream(), "", "primary", null)
        @endif
      </div>
    @endif
  </header>
  <dl class="body facts">
    <div><dt>Status</dt><dd>@if(connection.timing().progress() != null && stream.on())@template.sync.state(connection)@else@template.sync.outcome(stream)@endif</dd></div>
    <div><dt>Rows</dt><dd>${Words.number(stream.rows())}</dd></div>
    <div><dt>Last read</dt><dd title="${stream.dialect()}">@template.parts.time(page = page, at = freshness.lastGood())</dd></div>
    @if(last != null)<div><dt>Last sync</dt><dd>@template.parts.time(page = page, at = freshness.lastSync()) <span class="muted">· ${Labels.seconds(last.seconds())}</span></dd></div>@endif
    @if(!stream.key().isEmpty())<div><dt>Key</dt><dd>${String.join(" + ", stream.key())}</dd></div>@endif
    @if(stream.on())@template.sync.schedule(page, connection, schedules)@endif
  </dl>
  @template.sync.progress(page = page, connection = connection, idle = @`${last == null ? "Nothing has been synced yet." : last.error() == null ? last.sentence() : "The last sync failed, and changed nothing."}`)
</section>
