@import dev.rowkeep.app.web.*
@param Page page
@param java.util.List<Tab> tabs
@param String base
@param String current
<nav class="tabs" aria-label="Sections">
  @for(Tab tab : Tab.shown(tabs, page))
    <a href="${base}${tab.path()}" aria-current="${tab.label().equals(current) ? "page" : null}">${tab.label()}</a>
  @endfor
</nav>
