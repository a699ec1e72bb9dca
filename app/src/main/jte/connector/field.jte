<%-- One part of a connector's config. The server says what is missing, since a hidden variant's fields are not needed. --%>
@import dev.rowkeep.connectors.external.ConfigField
@import dev.rowkeep.connectors.external.ConfigField.Kind
@param ConfigField field
!{var id = field.id(); var kind = field.kind();}
!{var label = field.label() + (field.required() ? "" : " (optional)");}
!{var hint = kind == Kind.JSON ? " Write it as JSON." : kind != Kind.LIST ? "" : field.choices().isEmpty() ? " One to a line." : " One to a line, from: " + String.join(", ", field.choices()) + ".";}
!{var help = (field.help() + hint).isBlank() ? null : (field.help() + hint).strip();}
@if(kind == Kind.GROUP || kind == Kind.ONE_OF)
  <fieldset class="stack">
    <legend class="label">${label}</legend>
    @if(help != null)<p class="help">${help}</p>@endif
    @if(kind == Kind.GROUP)
      <div class="stack parts">@for(var part : field.parts())@template.connector.field(part)@endfor</div>
    @else
      @if(!field.required())<label class="check"><input type="radio" name="${id}" value="" checked="${field.value().isEmpty()}">None</label>@endif
      @for(var variant : field.parts())
        <div class="variant">
          <label class="check"><input type="radio" name="${id}" value="${variant.id()}" checked="${variant.id().equals(field.value())}">${variant.label()}</label>
          <div class="stack parts">@for(var part : variant.parts())@template.connector.field(part)@endfor</div>
        </div>
      @endfor
    @endif
  </fieldset>
@elseif(kind == Kind.BOOLEAN || kind == Kind.CHOICE)
  @template.parts.select(label, id, dev.rowkeep.app.web.connection.ConnectorPages.options(field), field.value(), help, id)
@elseif(kind == Kind.LONG_TEXT || kind == Kind.LIST || kind == Kind.JSON)
  <div class="field">
    <label for="${id}">${label}</label>
    <textarea id="${id}" class="code" name="${id}" rows="3" spellcheck="false" autocomplete="off" aria-describedby="${help == null ? null : id + "-help"}">${field.value()}</textarea>
    @if(help != null)<p class="help" id="${id}-help">${help}</p>@endif
  </div>
@else
  @template.parts.field(label = label, name = id, id = id, value = field.value(), help = help, type = field.secret() ? "password" : "text", autocomplete = field.secret() ? "new-password" : "off")
@endif
