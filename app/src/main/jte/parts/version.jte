<%-- What a form was filled from. Check it with FormVersion.require. --%>
@param String version
<input type="hidden" name="${dev.rowkeep.app.web.FormVersion.FIELD}" value="${version}">
