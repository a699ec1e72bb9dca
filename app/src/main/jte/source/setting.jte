@import dev.rowkeep.app.web.*
@import dev.rowkeep.spi.Setting
@param SourceForm source
@param Setting setting
!{var name = SourceForm.field(setting);}
!{var prompt = source.prompt(setting);}
!{var label = prompt.label();}
!{var id = "setting-" + setting.name();}
!{var condition = SettingGroup.conditionOf(setting);}
!{var value = source.value(setting).equals("***") ? "" : source.value(setting);}
<div data-if="${condition == null ? null : condition.field()}" data-matches="${condition == null ? null : condition.values()}">
  @template.parts.secret(label = label, name = name, shown = source.value(setting), content = @`
    @if(setting.kind() == Setting.Kind.FLAG)
      <label class="check label"><input type="checkbox" name="${name}" value="true" checked="${value.equals("true")}" aria-describedby="${id}-help">${label}</label>
      <p class="help" id="${id}-help">${prompt.help()}</p>
    @elseif(!setting.choices().isEmpty())
      @template.parts.select(label, name, SourceForm.options(setting), value, prompt.help(), id)
    @elseif(source.hasLines(setting))
      <div class="field">
        <label for="${id}">${label}</label>
        <textarea id="${id}" name="${name}" rows="${SourceForm.isFile(setting) ? 2 : 1}" spellcheck="false" autocomplete="off" placeholder="${SourceForm.isFile(setting) ? "Paste its text, or choose the file" : null}" aria-describedby="${id}-help">${value}</textarea>
        @if(SourceForm.isFile(setting))<input type="file" data-read-into="${id}" aria-label="File for ${label}">@endif
        <p class="help" id="${id}-help">${prompt.help()}</p>
      </div>
    @else
      !{var secret = setting.kind() == Setting.Kind.SECRET;}
      @template.parts.field(label = label, name = name, id = id, value = value, help = prompt.help(), placeholder = prompt.example(), type = secret ? "password" : "text", autocomplete = secret ? "new-password" : "off")
    @endif
  `)
</div>
