@import dev.rowkeep.app.web.connection.Bars
@param Bars bars
@param gg.jte.Content legend
<figure class="chart">
  <figcaption class="row"><strong>${bars.title()}</strong><span class="muted">${bars.peak()}</span><span class="legend push">${legend}</span></figcaption>
  <svg viewBox="0 0 ${30 * Bars.STEP} ${Bars.HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${bars.title()} in each run, oldest first; ${bars.peak()}">
    @for(Bars.Piece piece : bars.pieces())
      <rect class="${piece.look()}" x="${piece.x()}" y="${piece.y()}" width="${Bars.STEP - 3}" height="${piece.height()}"><title>${piece.note()}</title></rect>
    @endfor
  </svg>
</figure>
