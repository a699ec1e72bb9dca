@param String label = "Password"
@template.parts.field(label = label, name = "password", type = "password", autocomplete = "new-password", required = true, help = "At least 10 characters.")
