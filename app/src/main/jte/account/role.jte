@param String id
@param String value = "viewer"
@template.parts.select(label = "Role", name = "role", id = id, value = value, options = dev.rowkeep.app.web.account.SettingsPages.ROLES, help = "A viewer can read every table and change nothing. An admin can do everything.")
