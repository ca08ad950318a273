// Copies the shared link.
document.getElementById("copy-link").addEventListener("click", async () => {
  const link = document.getElementById("shared-link");
  const status = document.getElementById("link-copied");
  link.select();
  // Browsers keep the clipboard API from plain HTTP, which is what a club's Wi-Fi has.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(link.value).then(() => true, () => false)
    : document.execCommand("copy");
  status.textContent = copied ? status.dataset.text : "";
});
