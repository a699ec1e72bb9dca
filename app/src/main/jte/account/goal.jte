@param String goal = ""
<div class="field">
  <label for="goal">What do you want the data for?</label>
  <textarea id="goal" name="goal" rows="3" maxlength="2000" aria-describedby="goal-help" placeholder="For example: a weekly report of revenue by customer">${goal}</textarea>
  <p class="help" id="goal-help">Optional. Rowkeep uses it when you ask what is worth syncing.</p>
</div>
