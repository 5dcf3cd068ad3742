// Frames from the kernel, through anywidget. This file is joined to the end of player.js.
// A message holds a list of questions, or of their answers: each message keeps JupyterLab busy.

const PUBLISH_EVERY = 200; // milliseconds. Linked widgets need not hear of every frame.
const GONE = "Python has gone. Run this cell again to use the stepper.";

function kernelSource(model) {
  const prefix = Math.random().toString(36); // one stepper can be on show in several places
  const waiting = new Map();
  const unsent = [];
  let count = 0;

  function settle({ id, result, error }) {
    if (error) waiting.get(id)?.reject(new Error(error));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  }

  function send(ids) {
    if (!ids.length) return;
    try {
      model.send({ questions: ids.map((id) => ({ id, ...waiting.get(id).question })) });
    } catch {
      for (const id of ids) settle({ id, error: GONE });
    }
  }

  function ask(question) {
    const id = `${prefix}-${count++}`;
    unsent.push(id);
    queueMicrotask(() => send(unsent.splice(0)));
    return new Promise((resolve, reject) => waiting.set(id, { question, resolve, reject }));
  }

  model.on("msg:custom", ({ answers }) => answers.forEach(settle));
  // The connection has dropped or come back, and questions may have been lost with it.
  model.on("comm_live_update", () => send([...waiting.keys()]));

  return {
    frame: (place) => ask({ ask: "frame", place }),
    finish: (place) => ask({ ask: "whole frame", place }),
    jump: (place, name) => ask({ ask: "jump", place, name }),
    answer: (step, text) => ask({ ask: "answer", step, text }),
  };
}

function render({ model, el }) {
  el.classList.add("sl-widget");
  el.innerHTML = model.get("_page");
  const player = new Player(el.firstElementChild, kernelSource(model), model.get("_opening"));
  let publishing = false;
  let published = 0;
  let timer;

  function publish() {
    if (player.isWaiting()) return; // it will arrive, and be published then
    const { step, line } = player.frame;
    const traits = { _line: [step, line], step };
    for (const box of player.switches) traits[box.dataset.part] = box.checked;
    published = performance.now();
    publishing = true;
    for (const [name, value] of Object.entries(traits)) model.set(name, value);
    publishing = false;
    try {
      model.save_changes();
    } catch {
      player.tell(GONE);
    }
  }

  function follow() {
    if (publishing) return;
    const step = model.get("step");
    const [lineStep, line] = model.get("_line");
    for (const box of player.switches) box.checked = model.get(box.dataset.part);
    player.go(step, lineStep === step ? line : 0);
  }

  player.onArrive = () => {
    clearTimeout(timer);
    timer = setTimeout(publish, published + PUBLISH_EVERY - performance.now());
  };
  for (const name of ["step", "_line", "lines", "predict", "pruned"]) {
    model.on(`change:${name}`, follow);
  }
  follow();

  return () => {
    clearTimeout(timer);
    player.close();
  };
}

export default { render };
