@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.template.*
@import dev.rowkeep.spi.Setting
@param Page page
@param TemplateForm form
@param dev.rowkeep.engine.store.table.Table stored
!{boolean isNew = form.values().isEmpty();}
@for(Setting setting : form.fields())
  !{var name = SourceForm.field(setting);}
  !{var id = "setting-" + setting.name();}
  @if(setting.kind() == Setting.Kind.FILE)
    !{boolean isHandlebars = setting.name().equals("file");}
    <div class="field">
      <label for="${id}">${form.label(setting)}</label>
      <%-- A browser drops the first line break in a text area, so it is given one to drop. --%>
      <textarea id="${id}" name="${name}" rows="10" spellcheck="false" autocomplete="off" required aria-describedby="${id}-help">${"\n" + (isNew && isHandlebars ? FileStarter.page(stored) : form.value(setting))}</textarea>
      @if(isHandlebars)
        <div class="row" role="group" aria-label="Insert a column">
          <span class="help">Insert a column:</span>
          @for(var column : FileStarter.columns(stored))<button type="button" class="button small" data-insert="${FileStarter.tag(column)}" data-into="${id}">${column}</button>@endfor
        </div>
      @endif
      <input type="file" data-read-into="${id}" aria-label="Take the template from a file">
      <p class="help" id="${id}-help">${setting.help()}</p>
    </div>
  @elseif(!setting.choices().isEmpty())
    @template.parts.select(form.label(setting), name, TemplateForm.options(setting), form.value(setting), setting.help(), id)
  @elseif(setting.kind() == Setting.Kind.SECRET)
    @template.parts.field(label = form.label(setting), name = name, id = id, type = "password", autocomplete = "new-password", help = isNew ? setting.help() : "Leave it empty to keep the one that is stored.")
  @elseif(isNew && form.listsTemplates() && setting.name().equals(form.renderer().kind()))
    <div class="row"><button type="button" class="button" hx-post="${page.path()}/choices" hx-target="#service-templates">List my templates</button></div>
    <div id="service-templates">@template.parts.field(label = form.label(setting), name = name, id = id, help = setting.help())</div>
  @else
    @template.parts.secret(label = form.label(setting), name = name, shown = form.value(setting), content = @`@template.parts.field(label = form.label(setting), name = name, id = id, value = form.value(setting), help = setting.help())`)
  @endif
@endfor
