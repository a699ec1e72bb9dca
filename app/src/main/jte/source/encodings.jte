@param java.util.List<dev.rowkeep.engine.read.staging.Undecodable.Reading> readings
<fieldset class="stack tight">
  <legend>This file's text is not UTF-8. Which of these reads rightly?</legend>
  <div class="choices">
    @for(var reading : readings)
      <label class="choice"><input type="radio" name="encoding" value="${reading.encoding()}"><span class="as-written"><strong>${reading.sample()}</strong><span class="help">${reading.usedFor()} (${reading.encoding()})</span></span></label>
    @endfor
  </div>
</fieldset>
