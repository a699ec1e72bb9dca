<%-- The suffix tells apart the keys of a workbook's tabs. --%>
@import dev.rowkeep.app.web.KeyForm
@param KeyForm key
@param String suffix = ""
<fieldset class="key">
  <legend>Which column tells the rows apart?</legend>
  <div class="stack tight">
    <p class="help">With such a key, an edited row stays the same row and keeps its history.</p>
    <div class="choices">
      @for(String name : key.suggested())
        <label class="choice"><input type="radio" name="key${suffix}" value="${KeyForm.ONE}${name}" checked="${key.chosen().equals(java.util.List.of(name))}"><span><strong>${key.columns().get(name)}</strong> <span class="help">Suggested: it never repeats</span></span></label>
      @endfor
      <label class="choice"><input type="radio" name="key${suffix}" value="${KeyForm.OTHER}" data-other checked="${key.choosesOther()}"><span><strong>Other columns</strong> <span class="help">One, or several together</span></span></label>
      <label class="choice"><input type="radio" name="key${suffix}" value="none" checked="${key.chosen().isEmpty()}"><span><strong>No key</strong> <span class="help">An edit makes a new row</span></span></label>
    </div>
    <div class="checks">
      @for(var column : key.columns().entrySet())
        <label class="check"><input type="checkbox" name="keyColumn${suffix}" value="${column.getKey()}" checked="${key.choosesOther() && key.chosen().contains(column.getKey())}"><span class="clip">${column.getValue()}</span></label>
      @endfor
    </div>
  </div>
</fieldset>
