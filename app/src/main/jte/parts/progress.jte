<%-- With no total, the bar only shows that work goes on. --%>
@param String label
@param long done = 0
@param long total = 0
<div class="stack tight">
  <span class="small">${label}</span>
  @if(total > 0)<progress aria-label="${label}" value="${done}" max="${total}"></progress>@else<progress aria-label="In progress"></progress>@endif
</div>
