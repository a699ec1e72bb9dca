@import dev.rowkeep.app.web.*
@param SourceForm source
!{var kind = source.kind();}
@template.parts.version(source.version())
@if(kind.kind().equals("upload"))
  <input type="hidden" name="address" value="${source.address()}">
  <div class="origin"><span class="tile">@template.parts.icon("file")</span><span class="clip">${Labels.address(source.address())}</span></div>
@elseif(kind.kind().equals("sql") && !source.address().equals(kind.example()))
  <input type="hidden" name="address" value="${source.address()}">
  <p class="muted">It is made by a query, which is in the settings of its connection.</p>
@else
  @template.parts.field(
    label = "Address", name = "address", value = source.address(),
    placeholder = kind.isLocal() ? null : kind.example(),
    help = kind.isLocal() ? "This is on the server, so only its command line can change it."
      : source.address().contains("***") ? "*** stands for a secret. To change the address, write it out in full." : null)
@endif
@template.source.settings(source = source)
