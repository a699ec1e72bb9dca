@import dev.rowkeep.app.web.Assets
<link rel="stylesheet" href="${Assets.url("combine.css")}">
<script src="${Assets.url("combine.js")}" defer></script>
