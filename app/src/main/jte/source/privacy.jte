@import dev.rowkeep.engine.connection.Privacy
@param java.util.List<dev.rowkeep.engine.store.table.Column> columns
@param String suffix
<details class="fold">
  <summary>Keep personal data out of the copy</summary>
  <div class="stack">
    <fieldset>
      <legend>Exclude</legend>
      <p class="help">These columns are never stored.</p>
      <div class="checks">@for(var column : columns)<label class="check"><input type="checkbox" name="exclude${suffix}" value="${Privacy.nameOf(column)}" aria-label="Exclude ${column.name()}"><span class="clip">${column.name()}</span></label>@endfor</div>
    </fieldset>
    <fieldset>
      <legend>Hash</legend>
      <p class="help">Each cell is stored as a code that cannot be read back. Equal cells get equal codes.</p>
      <div class="checks">@for(var column : columns)<label class="check"><input type="checkbox" name="hash${suffix}" value="${Privacy.nameOf(column)}" aria-label="Hash ${column.name()}"><span class="clip">${column.name()}</span></label>@endfor</div>
    </fieldset>
  </div>
</details>
