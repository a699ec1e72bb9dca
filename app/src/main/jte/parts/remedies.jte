<%-- The buttons for a problem's or a warning's remedies. They make no form, since they may stand in one. --%>
@import dev.rowkeep.app.web.Offer
@param dev.rowkeep.app.web.Page page
@param java.util.List<dev.rowkeep.spi.Remedy> remedies
@param dev.rowkeep.spi.Subject subject
@for(Offer offer : Offer.all(remedies, subject, page))
  @if(offer.kind() == Offer.Kind.POST)
    <button type="button" class="button small" hx-post="${offer.url()}" hx-params="none" hx-swap="none" hx-sync="this:drop">${offer.label()}</button>
  @elseif(offer.kind() == Offer.Kind.DIALOG)
    <button type="button" class="button small" hx-get="${offer.url()}" hx-target="#dialog" data-fill="${offer.fills()}">${offer.label()}</button>
  @else
    <a class="button small" href="${offer.url()}" data-fill="${offer.fills()}">${offer.label()}</a>
  @endif
@endfor
