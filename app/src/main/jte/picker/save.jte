@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.app.web.connection.Picker picker
@param boolean replaces
!{var missing = picker.missing();}
<footer id="save" hx-swap-oob="${replaces ? "true" : null}">
  <div class="grow">
    <div data-problem role="alert"></div>
    <p id="save-note" class="small ${missing.isEmpty() ? "muted" : "warn toned"}">${missing.isEmpty() ? "Nothing changes until you save, and saving starts no sync." : missing}</p>
  </div>
  <div class="row">
    <a class="button quiet" href="${dev.rowkeep.app.web.Link.toConnection(picker.connection())}">Cancel</a>
    <button id="save-streams" type="button" class="button primary" disabled="${!missing.isEmpty()}" aria-describedby="save-note">Save ${Words.count(picker.ticked(), "stream")}</button>
  </div>
</footer>
