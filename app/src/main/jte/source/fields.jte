@import dev.rowkeep.app.web.*
@param SourceForm source
@param boolean replaces = false
!{var kind = source.kind();}
!{var prompt = SourceForm.addressPrompt(kind);}
<div id="source-fields" class="stack" hx-swap-oob="${replaces ? "true" : null}">
  @template.parts.version(source.version())
  @if(kind.kind().equals("upload"))
    <input type="hidden" name="address" value="${source.address()}">
    <div class="origin"><span class="tile">@template.parts.icon("file")</span><span class="clip">${Labels.address(source.address())}</span></div>
  @elseif(kind.kind().equals("sql") && !source.address().equals(kind.example()))
    <input type="hidden" name="address" value="${source.address()}">
    <p class="muted">It is made by a query, which is in the settings of its connection.</p>
  @elseif(prompt.label().isEmpty())
    <input type="hidden" name="address" value="${source.address()}">
  @elseif(source.database() != null)
    @template.source.database(source.database())
  @else
    @template.parts.secret(label = prompt.label(), name = "address", shown = source.address(), content = @`
      @template.parts.field(
          label = prompt.label(), name = "address", value = source.typedAddress(),
          placeholder = kind.isLocal() ? null : prompt.example(),
          help = kind.isLocal() ? "This is on the server, so only its command line can change it."
              : source.address().contains("***") ? "Write the secret out where *** stands." : prompt.help().isEmpty() ? null : prompt.help())
    `)
  @endif
  @template.source.settings(source = source)
</div>
