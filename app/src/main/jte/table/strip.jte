@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.manage.status.Freshness freshness
@param boolean exists
!{var connection = table.connection();}
!{var stream = table.stream();}
!{var last = stream.last();}
<section class="card strip" aria-label="Source">
  @template.sync.state(stream.verdict(), stream.on() ? connection.timing().progress() : null)
  @template.sync.progress(page = page, connection = connection, idle = @`
    @if(last == null)Nothing has been synced yet.
    @elseif(last.error() != null)The last sync failed, and changed nothing.
    @elseif(stream.verdict().isBehind())The rows are not what the source last sent.
    @else${last.sentence()}@endif
    @if(freshness.lastGood() != null)<span title="${stream.dialect()}">Read @template.parts.time(page = page, at = freshness.lastGood()).</span>@endif
    @if(stream.on() && connection.timing().nextSync() != null)Next sync @template.sync.next(page, connection.timing()).@endif
  `)
  <div class="row">
    @if(!stream.guard())<a class="chip warn" href="${table.url()}/history#guard" title="No sync of this table is held, whatever it removes.">Guard off</a>@endif
    @if(stream.on())@template.sync.scheduleButton(page, connection)@endif
    @if(page.admin() && stream.on())
      @if(connection.kind().equals("upload"))<button id="open-upload" type="button" class="button small" data-open="upload">@template.parts.icon("upload")Upload a new version</button>@endif
      @template.sync.button(page, connection, "Sync now", stream.stream(), "", "primary small", null)
    @endif
    <details class="menu" id="source-menu" data-stays-open>
      <summary class="button quiet small square" aria-label="More">@template.parts.icon("more")</summary>
      <div>
        @template.source.address(connection.seenBy(page.admin()))
        @if(page.admin() && stream.on())@template.sync.button(page, connection, "Re-import", stream.stream(), "force", "quiet", "Reads everything again and compares every cell. Rows keep their identity.")@endif
        @if(page.admin() && exists)<button id="open-detach" type="button" data-open="detach">Import and detach</button>@endif
      </div>
    </details>
  </div>
</section>
