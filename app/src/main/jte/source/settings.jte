<%-- A kind's settings, made from its connector's list of them. --%>
@param dev.rowkeep.app.web.SourceForm source
@param boolean replaces = false
<div id="source-settings" class="stack" hx-swap-oob="${replaces ? "true" : null}">
  <input type="hidden" name="kind" value="${source.kind().kind()}">
  @if(!source.kind().usual().isEmpty())
    <div class="columns">@for(var setting : source.kind().usual())@template.source.setting(source, setting)@endfor</div>
  @endif
  @if(!source.kind().advanced().isEmpty())
    <details class="fold" open="${source.usesAdvanced()}">
      <summary>Advanced settings</summary>
      <div class="stack">
        @for(var group : dev.rowkeep.app.web.SettingGroup.of(source.kind().advanced()))
          <fieldset class="group">
            <legend>${group.title()}</legend>
            <div class="columns">@for(var setting : group.settings())@template.source.setting(source, setting)@endfor</div>
          </fieldset>
        @endfor
      </div>
    </details>
  @endif
</div>
