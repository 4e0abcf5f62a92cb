const slider = document.getElementById("turn");
const play = document.getElementById("play");
const last = Number(slider.max);
let timer = null;

function show(wanted) {
  const turn = Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
  slider.value = turn;
  document.getElementById("shown").textContent = turn ? `Turn ${turn} of ${last}` : "The start";
  for (const part of document.querySelectorAll("[data-turn]")) {
    part.classList.toggle("now", Number(part.dataset.turn) === turn);
  }
  if (turn === last) stop();
}

function step(by) {
  show(Number(slider.value) + by);
}

function stop() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

play.addEventListener("click", () => {
  if (timer) return stop();
  if (Number(slider.value) === last) show(0);
  play.textContent = "Pause";
  timer = setInterval(step, 1500, 1);
});
slider.addEventListener("input", () => step(0));
document.getElementById("back").addEventListener("click", () => step(-1));
document.getElementById("next").addEventListener("click", () => step(1));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== slider) step(by);
});
// An address that ends in #5 opens at turn 5.
window.addEventListener("hashchange", () => show(Number(location.hash.slice(1))));
document.body.classList.add("live");
show(Number(location.hash.slice(1)));
