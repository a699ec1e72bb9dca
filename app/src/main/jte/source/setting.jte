@import dev.rowkeep.app.web.*
@import dev.rowkeep.spi.Setting
@param SourceForm source
@param Setting setting
!{var name = SourceForm.field(setting);}
!{var label = Labels.words(setting.name());}
!{var id = "setting-" + setting.name();}
@if(setting.kind() == Setting.Kind.FLAG)
  <div>
    <label class="check label"><input type="checkbox" name="${name}" value="true" checked="${source.value(setting).equals("true")}" aria-describedby="${id}-help">${label}</label>
    <p class="help" id="${id}-help">${SourceForm.help(setting)}</p>
  </div>
@elseif(!setting.choices().isEmpty())
  @template.parts.select(label, name, SourceForm.options(setting), source.value(setting), SourceForm.help(setting), id)
@elseif(source.hasLines(setting))
  <div class="field">
    <label for="${id}">${label}</label>
    <textarea id="${id}" name="${name}" rows="${SourceForm.isFile(setting) ? 2 : 1}" spellcheck="false" autocomplete="off" placeholder="${SourceForm.isFile(setting) ? "Paste its text, or choose the file" : null}" aria-describedby="${id}-help">${source.value(setting)}</textarea>
    @if(SourceForm.isFile(setting))<input type="file" data-read-into="${id}" aria-label="File for ${label}">@endif
    <p class="help" id="${id}-help">${SourceForm.help(setting)}</p>
  </div>
@else
  !{var secret = setting.kind() == Setting.Kind.SECRET;}
  @template.parts.field(label = label, name = name, id = id, value = source.value(setting), help = SourceForm.help(setting), type = secret ? "password" : "text", autocomplete = secret ? "new-password" : "off")
@endif
