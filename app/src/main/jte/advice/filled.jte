@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.app.web.connection.Picker picker
@template.picker.form(page = page, picker = picker)
<div id="dialog" hx-swap-oob="innerHTML"></div>
