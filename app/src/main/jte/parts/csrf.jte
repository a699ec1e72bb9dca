@param dev.rowkeep.app.web.Page page
<input type="hidden" name="csrf" value="${page.csrf()}">
