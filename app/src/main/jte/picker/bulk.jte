@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.app.web.connection.Picker picker
@param boolean replaces
!{int inView = picker.inView().size();}
!{int ticked = picker.tickedInView().size();}
<div id="bulk" class="bulk" hx-swap-oob="${replaces ? "true" : null}">
  <div class="row spread">
    <label class="check"><input id="tick-all" type="checkbox" name="all" checked="${ticked > 0 && ticked == inView}" aria-label="Tick all in view">${Words.number(ticked)} of ${Words.count(inView, "stream")} in view ticked</label>
    @if(ticked > 0 && picker.draft().streams().size() > 1)
      <div class="row" role="group" aria-label="Set for the ticked streams in view">
        <label class="row">Mode <select id="bulk-mode" class="small" name="bulk-mode" aria-label="Mode for all">@template.parts.options(picker.bulkModes(), "")</select></label>
        <label class="row">Cursor <select id="bulk-cursor" class="small" name="bulk-cursor" aria-label="Cursor for all">@template.parts.options(picker.bulkCursors(), "")</select></label>
        <label class="row">Key <select id="bulk-key" class="small" name="bulk-key" aria-label="Key for all">@template.parts.options(picker.bulkColumns(), "")</select></label>
        <button id="bulk-apply" type="button" class="button small">Apply to ${Words.number(ticked)}</button>
      </div>
    @endif
  </div>
  @if(picker.note() != null)<p role="alert" class="toned ${picker.note().tone().css()}">${picker.note().text()}</p>@endif
</div>
