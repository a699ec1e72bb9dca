<%-- What was saved is sent as included, so that only what is still ticked stays private. --%>
@param dev.rowkeep.app.web.connection.Picker picker
@param dev.rowkeep.engine.connection.StreamChoice stream
!{long id = stream.id();}
!{var privacy = stream.privacy();}
@for(String name : picker.draft().savedPrivate(stream))<input type="hidden" name="include.${id}" value="${name}">@endfor
<details class="fold" open="${!privacy.isEmpty()}">
  <summary>Personal data</summary>
  <div class="stack tight">
    @for(String name : privacy.excluded())<label class="check"><input type="checkbox" name="exclude.${id}" value="${name}" checked>Exclude ${name}</label>@endfor
    @for(String name : privacy.hashed())<label class="check"><input type="checkbox" name="hash.${id}" value="${name}" checked>Hash ${name}</label>@endfor
    @for(String field : java.util.List.of("exclude", "hash"))
      !{String verb = field.equals("hash") ? "Hash" : "Exclude";}
      <div class="row">
        <span class="help">${verb}</span>
        @if(picker.draft().columnsOf(stream).isEmpty())
          <input id="${field}-${id}" name="${field}.${id}" placeholder="a column's name" aria-label="${verb} a column of ${stream.name()}">
        @else
          <select id="${field}-${id}" class="small" name="${field}.${id}" aria-label="${verb} a column of ${stream.name()}">@template.parts.options(picker.openColumns(stream), "")</select>
        @endif
      </div>
    @endfor
  </div>
</details>
