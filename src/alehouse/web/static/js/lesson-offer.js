// The offer of a lesson goes when it is declined, or when the newcomer just starts playing.

const offer = document.getElementById("lesson-offer");

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("#lesson-offer [type=button]")) document.getElementById("board")?.focus();
  else if (!target.closest("[data-move], [data-advised], [data-action]")) return;
  offer?.remove();
});
