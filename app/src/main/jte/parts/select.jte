<%-- The options map each value to its label. --%>
@param String label
@param String name
@param java.util.Map<String, String> options
@param String value = null
@param String help = null
@param String id = null
!{var key = id == null ? "field-" + name : id;}
<div class="field">
  <label for="${key}">${label}</label>
  <select id="${key}" name="${name}" aria-describedby="${help == null ? null : key + "-help"}">@template.parts.options(options, value)</select>
  @if(help != null)<p class="help" id="${key}-help">${help}</p>@endif
</div>
