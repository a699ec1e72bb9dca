<%-- The buttons that end a dialog's form. --%>
@param String label
@param boolean danger = false
<div class="row end">
  <button type="button" class="button" data-close>Cancel</button>
  <button class="button primary${danger ? " danger" : ""}">${label}</button>
</div>
