// What happens around every request of htmx: its token, and its refusal. Nothing typed is lost.
const toast = document.getElementById("toast");
const again = document.getElementById("again");
const noAnswer = () => document.getElementById("no-answer").innerHTML;

// Signing in, here or in another tab, makes a new token for all open pages.
const tabs = new BroadcastChannel("rowkeep-session");
const token = () => document.querySelector("#sign-out [name=csrf]")?.value;
function useToken(fresh) {
  document.getElementsByName("csrf").forEach((field) => (field.value = fresh));
  again.querySelector("dialog")?.close();
  again.replaceChildren();
}
tabs.onmessage = ({ data }) => useToken(data);
if (token()) tabs.postMessage(token());
document.addEventListener("signed-in", ({ detail }) => {
  useToken(detail.value);
  tabs.postMessage(detail.value);
});
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (token()) detail.headers["X-CSRF-Token"] = token();
});

const problemPlace = (element) => element.closest("form")?.querySelector("[data-problem]") ?? toast;
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "get" || detail.elt.closest("[data-waiting]")) return;
  problemPlace(detail.elt).replaceChildren();
  document.getElementById(detail.elt.dataset.clears)?.replaceChildren();
});
function askToSignIn(html) {
  if (again.querySelector("[open]")) return;
  again.innerHTML = html;
  htmx.process(again);
  again.querySelector("dialog")?.showModal();
}
document.addEventListener("htmx:responseError", ({ detail }) => {
  const { xhr, elt, requestConfig } = detail;
  if (xhr.status === 401 && requestConfig.path !== "/sign-in") {
    // A poll asks only once, so that the dialog can be closed.
    if (!(again.firstChild && elt.matches("[hx-trigger^=every]"))) askToSignIn(xhr.responseText);
    return;
  }
  const place = problemPlace(elt);
  place.innerHTML = xhr.getResponseHeader("Content-Type")?.startsWith("text/html") ? xhr.responseText : noAnswer();
  htmx.process(place);
  place.scrollIntoView({ block: "nearest" });
  place.querySelector("[data-waiting]")?.addEventListener("free", () => sendAgain(requestConfig), { once: true });
});
document.addEventListener("htmx:sendError", () => (toast.innerHTML = noAnswer()));
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) toast.querySelector("[data-no-answer]")?.remove();
});

// For a script that places an answer itself. It gives null once a refusal has been shown.
async function fetchPart(address) {
  const reply = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  const text = await reply?.text();
  if (reply?.ok) return text;
  if (reply?.status === 401) askToSignIn(text);
  else toast.innerHTML = reply?.headers.get("Content-Type")?.startsWith("text/html") ? text : noAnswer();
  return null;
}

// A change that had to wait for a sync. The user has confirmed it already.
let isRepeating = false;
const stopWaiting = () => document.querySelectorAll("[data-waiting]").forEach((notice) => notice.remove());
function sendAgain({ elt, path, parameters }) {
  stopWaiting();
  isRepeating = true;
  htmx.ajax("post", path, elt.isConnected ? { source: elt } : { values: { ...parameters }, swap: "none" });
  isRepeating = false;
}
document.addEventListener("htmx:confirm", (event) => {
  if (!isRepeating) return;
  event.preventDefault();
  event.detail.issueRequest(true);
});
on("click", "[data-stop-waiting]", stopWaiting);
document.addEventListener("close", ({ target }) => target.querySelector("[data-waiting]")?.remove(), true);
