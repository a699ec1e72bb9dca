// Shows results as a visitor types. Without it, the form and the links do the same.
(() => {
  const form = document.querySelector("form.controls");
  if (!form) return;
  let waiting, latest, lastField;

  async function show(field) {
    const given = [...new FormData(form)].filter(([, value]) => value.trim());
    const address = form.getAttribute("action") + (given.length ? "?" + new URLSearchParams(given) : "");
    latest?.abort();
    latest = new AbortController();
    const reply = await fetch(address, { signal: latest.signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!reply.ok) {
      document.getElementById("count").textContent = page.title;
      return;
    }
    for (const part of document.querySelectorAll("[data-live]")) part.replaceChildren(...page.getElementById(part.id).childNodes);
    // One step back undoes what was typed into one field, not one letter.
    history[field === lastField ? "replaceState" : "pushState"](null, "", address);
    lastField = field;
  }

  form.addEventListener("input", ({ target }) => {
    clearTimeout(waiting);
    waiting = setTimeout(() => show(target).catch((error) => error.name === "AbortError" || offerButtons(true)), 200);
  });
  addEventListener("popstate", () => location.reload());
  // Browsers refill a form with what was typed last, which need not be this address's.
  addEventListener("pageshow", ({ persisted }) => persisted || form.reset());

  const offerButtons = (offered) => form.classList.toggle("scripted", !offered);
  offerButtons(false);
})();
