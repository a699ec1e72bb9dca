@param String label
@param String name
@param String value = null
@param String type = "text"
@param String help = null
@param String placeholder = null
@param String autocomplete = "off"
@param boolean required = false
@param String id = null
!{var key = id == null ? "field-" + name : id;}
<div class="field">
  <label for="${key}">${label}</label>
  <input id="${key}" type="${type}" name="${name}" value="${value}" placeholder="${placeholder}" autocomplete="${autocomplete}" required="${required}" aria-describedby="${help == null ? null : key + "-help"}">
  @if(help != null)<p class="help" id="${key}-help">${help}</p>@endif
</div>
