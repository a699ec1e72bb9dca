<%-- A field whose stored value may hold a secret. Such a value is sent back as it is shown, which keeps it, until Replace is pressed. --%>
@param String label
@param String name
@param String shown
@param gg.jte.Content content
@if(shown.contains("***"))
  <div data-secret>
    <div class="field" data-kept>
      <span class="label">${label}</span>
      <input type="hidden" name="${name}" value="${shown}">
      <div class="row kept"><span class="clip grow">${shown.equals("***") ? "Stored, and never shown" : shown}</span><button type="button" class="button small" aria-label="Replace ${label}" data-replace>Replace</button></div>
    </div>
    <fieldset hidden disabled>${content}<p class="help">What you give here takes the place of all that is stored.</p></fieldset>
  </div>
@else
  ${content}
@endif
