<%-- One line of the mapping; with no variable, a line for adding one. --%>
@import dev.rowkeep.app.web.template.TemplateForm
@param dev.rowkeep.engine.store.table.Table stored
@param int line
@param dev.rowkeep.engine.output.render.TemplateInfo.Mapped variable
!{var name = variable == null ? "the new variable" : variable.name();}
<tr>
  @if(variable == null)<td><input name="variable" aria-label="New variable" placeholder="Add a variable" autocomplete="off"></td>
  @else<th scope="row">${name}<input type="hidden" name="variable" value="${name}"></th>@endif
  <td><select name="source-${line}" aria-label="Source of ${name}">@template.parts.options(options = TemplateForm.sources(stored), value = variable == null ? "" : TemplateForm.source(stored, variable))</select></td>
  <td><textarea name="constant-${line}" rows="1" aria-label="Constant for ${name}">${variable == null ? null : variable.constant()}</textarea></td>
  <td><input type="checkbox" name="required-${line}" checked="${variable != null && variable.required()}" aria-label="Require ${name}"></td>
</tr>
