<%-- An address with a hidden part would lead nowhere, so it is no link. --%>
@import dev.rowkeep.app.web.*
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
!{var address = connection.source();}
<div class="origin">
  <span class="tile">@template.parts.icon(Icons.ofKind(connection.kind()))</span>
  @if(connection.kind().equals("sql"))
    <a href="${Link.toConnection(connection.connection())}">Made from other tables</a>
  @elseif(GridView.isWebAddress(address) && !address.contains("***") && !address.contains("$"))
    <a href="${address}" target="_blank" rel="noopener noreferrer"><span class="clip">${address}</span>@template.parts.icon("external")<span class="unseen">(opens in a new tab)</span></a>
  @else
    <span class="clip">${address.isEmpty() ? Labels.kind(connection.kind()) : Labels.address(address)}</span>
  @endif
</div>
