// Unfolds the unit that a link leads to, refuses an oversize roster before it is sent, and adds
// weapons in the unit editor.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const fold = target?.closest("details") ?? target?.querySelector(".units > details");
  if (fold) fold.open = true;
}

unfoldTarget();
addEventListener("hashchange", unfoldTarget);

for (const input of document.querySelectorAll("input[data-max-bytes]")) {
  input.addEventListener("change", () => {
    const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
    input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
    if (tooLarge) input.reportValidity();
  });
}

const weapons = document.getElementById("weapons");

function addWeapon(values) {
  const place = weapons.children.length;
  const blank = document.getElementById("blank-weapon").innerHTML;
  weapons.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", place));
  const weapon = weapons.lastElementChild;
  for (const [name, value] of Object.entries(values)) {
    weapon.querySelector(`[name$="-${name}"]`).value = value;
  }
  countWeapons();
  return weapon;
}

function countWeapons() {
  const count = weapons.children.length;
  document.getElementById("id_weapons-TOTAL_FORMS").value = count;
  document.getElementById("more-weapons").hidden = count >= Number(weapons.dataset.most);
}

function showTicked() {
  const ticked = document.querySelectorAll('[name="keywords"]:checked');
  const labels = Array.from(ticked, (box) => box.closest("label").textContent.trim());
  document.querySelector("[data-ticked]").textContent = labels.join(", ");
}

if (weapons) {
  countWeapons();
  showTicked();
  weapons.closest("form").addEventListener("change", showTicked);
  weapons.addEventListener("input", ({ target }) => {
    if (target.name.endsWith("-name") && target.value.trim()) {
      target.closest(".weapon").querySelector("summary").textContent = target.value;
    }
  });
  document.getElementById("add-weapon").addEventListener("click", () => {
    addWeapon({}).querySelector("input").focus();
  });
  document.getElementById("pick-weapon")?.addEventListener("change", ({ target }) => {
    if (!target.value) return;
    const values = JSON.parse(document.getElementById("armoury").textContent)[target.value];
    const weapon = addWeapon(values);
    weapon.querySelector("summary").textContent = values.name;
    weapon.open = false;
    target.value = "";
  });
}
