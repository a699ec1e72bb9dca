<%-- A cell's old and new text. --%>
@param String before
@param String after
<del><span class="unseen">was </span>@if(before == null || before.isEmpty())<i>empty</i>@else${before}@endif</del>
<span class="muted" aria-hidden="true">→</span>
<ins><span class="unseen">now </span>@if(after == null || after.isEmpty())<i>empty</i>@else${after}@endif</ins>
