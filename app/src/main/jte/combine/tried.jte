<%-- The editor's answer. A refused query's error goes beside the field. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.app.web.combine.QueryPreview preview
@param String connection
@param String version
@param String name
@param java.util.List<String> likelyKey
!{var problem = preview == null ? null : preview.problem();}
<div id="query-error" hx-swap-oob="innerHTML">@if(problem != null)<p class="bad toned" data-wrong="formula">${problem.message().replaceFirst("^[A-Za-z ]+ Error: ", "")}@if(problem.code() != dev.rowkeep.spi.ErrorCode.INVALID_QUERY) ${problem.fix()}@endif</p>@endif</div>
@if(preview == null || problem != null)
  <input type="hidden" name="name" value="${name}">
@else
  @template.combine.preview(page = page, preview = preview)
  @if(connection.isEmpty())
    @template.combine.create(page, preview, likelyKey, name)
  @else
    @template.parts.form(page = page, action = Link.toConnection(connection) + "/query", content = @`
      <input type="hidden" name="previewed" value="${preview.query()}">
      @template.parts.version(version)
      <div class="row"><button class="button primary">Save and sync</button></div>
    `)
  @endif
@endif
