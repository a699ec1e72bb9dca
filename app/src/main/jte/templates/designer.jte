<%-- A design's settings, with the gallery and a live preview. "name" is the template's, or null for a new one. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.template.TemplateForm
@import java.util.List
@param TablePlace table
@param TemplateForm form
@param String name = null
!{var design = form.setting("design");}
!{var text = form.renderer().textOf(name == null ? design.choices().get(0) : form.value(design));}
!{var sketch = Link.to(table.url() + "/sketch");}
!{var size = form.values().getOrDefault("size", "square");}
!{boolean isNamedSize = List.of("square", "story", "wide").contains(size);}
<div id="designer" class="stack">
  <fieldset>
    <legend>Design</legend>
    <div class="gallery">
      @for(var choice : design.choices())
        !{var layers = form.renderer().textOf(choice);}
        <label class="choice">
          <span class="thumbnail" hx-get="${sketch.with("design", choice).toString()}" hx-trigger="load" hx-swap="innerHTML" hx-sync="this:drop"></span>
          <span class="check"><input type="radio" name="gallery" value="${choice}" data-layers="${layers}" checked="${layers.equals(text)}" aria-label="${Labels.words(choice)}"><strong>${Labels.words(choice)}</strong></span>
        </label>
      @endfor
    </div>
  </fieldset>
  <div class="pair">
    <div class="stack">
      <div class="two">
        <div class="field">
          <label for="setting-as">Output</label>
          <select id="setting-as" name="${form.field("as")}">
            @for(var as : form.setting("as").choices())<option value="${as}" selected="${as.equalsIgnoreCase(form.values().getOrDefault("as", "").replaceFirst("(?i)jpeg", "jpg"))}">${as.toUpperCase(java.util.Locale.ROOT)} ${as.equals("mp4") ? "video" : as.equals("pdf") ? "page" : "picture"}</option>@endfor
          </select>
        </div>
        <div class="field">
          <label for="shape">Size</label>
          <select id="shape">
            <option value="square" selected="${size.equals("square")}">Square, 1080 × 1080</option>
            <option value="story" selected="${size.equals("story")}">Story, 1080 × 1920</option>
            <option value="wide" selected="${size.equals("wide")}">Wide, 1920 × 1080</option>
            <option value="${isNamedSize ? "1200x630" : size}" selected="${!isNamedSize}" data-other>Another size</option>
          </select>
          <input id="setting-size" name="${form.field("size")}" value="${size}" aria-label="Width x height" autocomplete="off">
        </div>
        @for(var colour : List.of("colour", "accent"))
          <div class="field">
            <label for="setting-${colour}">${Labels.words(colour)}</label>
            <div class="colour">
              <input type="color" data-picks="${colour}" aria-label="Pick the ${colour}">
              <input id="setting-${colour}" name="${form.field(colour)}" value="${form.values().get(colour)}" placeholder="Default" autocomplete="off">
            </div>
          </div>
        @endfor
      </div>
      @template.parts.field(label = "Logo address", name = form.field("logo"), id = "setting-logo", value = form.values().get("logo"), placeholder = "https://", help = form.values().containsKey("logo-file") ? "A file on the server is used in its place." : null)
      @template.parts.field(label = "Call to action", name = form.field("action"), id = "setting-action", value = form.values().get("action"), help = "Such as “Shop now”.")
      <details class="fold">
        <summary>Edit the design's text</summary>
        <div class="stack">
          <textarea id="setting-design" class="code" name="${form.field("design")}" rows="18" spellcheck="false" autocomplete="off" aria-label="The design's text">${"\n" + text}</textarea>
          @template.parts.field(label = "Time limit for a video", name = form.field("time-limit"), id = "setting-time-limit", value = form.values().get("time-limit"), help = form.setting("time-limit").help())
        </div>
      </details>
    </div>
    <div id="sketch" class="stack tight" aria-live="polite" hx-post="${sketch.with("template", name).toString()}" hx-trigger="load, input from:#designer delay:400ms, change from:#setting-logo" hx-swap="innerHTML" hx-sync="this:queue last"></div>
  </div>
</div>
