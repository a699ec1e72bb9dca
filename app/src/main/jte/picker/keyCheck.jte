@param dev.rowkeep.engine.connection.StreamChoice stream
<details class="fold" open="${!stream.keyCheck().equals(dev.rowkeep.engine.connection.KeyCheck.AUTO)}">
  <summary>Deleted rows</summary>
  <div class="row">
    <span class="help">Look for them</span>
    <select id="key-check-${stream.id()}" class="small" name="key-check.${stream.id()}" aria-label="Look for deleted rows of ${stream.name()}">@template.parts.options(dev.rowkeep.app.web.connection.Picker.keyChecks(stream), stream.keyCheck())</select>
  </div>
</details>
