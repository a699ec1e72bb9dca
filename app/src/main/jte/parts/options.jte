@param java.util.Map<String, String> options
@param String value
@for(var option : options.entrySet())
  <%-- jte leaves out an attribute whose value is empty, and the label would then be sent. --%>
  @if(option.getKey().isEmpty())<option value="" selected="${"".equals(value)}">${option.getValue()}</option>
  @else<option value="${option.getKey()}" selected="${option.getKey().equals(value)}">${option.getValue()}</option>@endif
@endfor
