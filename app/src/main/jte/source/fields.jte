@import dev.rowkeep.app.web.*
@param SourceForm source
!{var kind = source.kind();}
@if(kind.kind().equals("upload"))
  <input type="hidden" name="address" value="${source.address()}">
  <div class="origin"><span class="tile">@template.parts.icon("file")</span><span class="clip">${Labels.address(source.address())}</span></div>
@else
  @template.parts.field(
    label = "Address", name = "address", value = source.address(),
    placeholder = kind.isLocal() ? null : kind.example(),
    help = kind.isLocal() ? "This is on the server, so only its command line can change it."
      : source.address().contains("***") ? "*** stands for a secret. To change the address, write it out in full." : null)
@endif
@template.source.settings(source = source)
