// The fields beside the map: a mission's words, objectives and tokens.
import { clamp, newGoal, setSquads } from "./draft.js";

// A mission holds a built-in figure as its code, and a group's own whole.
const codeOf = (kind) => kind.code ?? kind;
const numberIn = (field) => clamp(Math.trunc(field.value) || 0, +field.min, +field.max);

export function showFields(form, mission) {
  const fill = (field, value) => {
    if (field.value !== String(value)) field.value = value;
  };
  for (const field of form.querySelectorAll("[data-words]")) fill(field, mission[field.dataset.words]);
  fill(form.querySelector("[data-squads]"), mission.blips.length);
  for (const part of form.querySelectorAll("[data-goal]")) {
    const goal = mission[part.dataset.goal], type = goal?.type ?? "";
    part.querySelector("select").value = type;
    for (const one of part.querySelectorAll("[data-for]")) one.hidden = one.dataset.for !== type;
    for (const box of part.querySelectorAll("[data-kind]")) {
      box.checked = goal?.kinds?.map(codeOf).includes(box.dataset.kind) ?? false;
    }
    for (const field of part.querySelectorAll("[data-number]")) {
      fill(field, goal?.[field.dataset.number] ?? 1);
    }
    const tool = form.querySelector(`[name="tool"][value="${part.dataset.goal}"]`);
    tool.disabled = !goal || type === "destroy";
    if (tool.disabled && tool.checked) form.elements.tool.value = "pan";
  }
  for (const table of form.querySelectorAll("[data-against]")) {
    const index = table.dataset.against - 1;
    table.hidden = index >= mission.blips.length;
    for (const field of table.querySelectorAll("[data-pool]")) {
      const pool = mission[field.dataset.pool][index] ?? [];
      const held = pool.filter(({ kind }) => codeOf(kind) === field.dataset.kind);
      fill(field, held.reduce((sum, { count }) => sum + count, 0));
    }
  }
}

// `kinds` gives each figure by its code, as a mission holds it.
export function readField(field, mission, kinds) {
  const { words, squads, pool, kind, number } = field.dataset;
  const rank = field.closest("[data-goal]")?.dataset.goal;
  if (words) {
    mission[words] = field.value;
  } else if (squads !== undefined) {
    setSquads(mission, Number(field.value));
  } else if (pool) {
    // The table is the whole truth: an imported token that it has no row for is dropped.
    const table = field.closest("[data-against]");
    mission[pool][table.dataset.against - 1] = [...table.querySelectorAll(`[data-pool="${pool}"]`)]
      .map((one) => ({ kind: kinds[one.dataset.kind], count: numberIn(one) }))
      .filter(({ count }) => count);
  } else if (rank && kind) {
    const ticked = field.closest("fieldset").querySelectorAll(":checked");
    mission[rank].kinds = [...ticked].map((box) => kinds[box.dataset.kind]);
  } else if (rank && number) {
    mission[rank][number] = numberIn(field);
  } else if (rank) {
    mission[rank] = newGoal(field.value, mission.plan);
  }
}
