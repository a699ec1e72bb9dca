@param java.util.Map<String, String> options
@param String value
@for(var option : options.entrySet())<option value="${option.getKey()}" selected="${option.getKey().equals(value)}">${option.getValue()}</option>@endfor
