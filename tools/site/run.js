// What JupyterLite has no setting for. lite.py puts this file into the page of the lessons to run.

const link = new URL(location);
const arrival = { path: link.searchParams.get("path"), at: link.searchParams.get("at") };

// JupyterLite adds to the history as it opens a lesson, and Back would only open it again.
history.pushState = history.replaceState;
link.searchParams.delete("at");
history.replaceState(null, "", link);

while (!window.jupyterapp) await new Promise((wake) => setTimeout(wake, 20));
const app = window.jupyterapp;
const { contents } = app.serviceManager;
const guards = new Map(); // by the context of each open file
let CodeCell; // JupyterLab's class, which only a cell can give us
let arrived; // a promise that the cells above a link's place have been sent to Python

function notify(message, options = { autoClose: false }) {
  app.commands.execute("apputils:notify", { message, type: "info", options });
}

// What the learner wrote in a file. A notebook's outputs can be made again, so they do not count.
function writing(content) {
  return JSON.stringify(content?.cells?.map((cell) => [cell.source].flat().join("")) ?? content);
}

async function keepCopy(path, format, content) {
  const time = new Date().toLocaleString("sv").replaceAll(":", "-"); // as 2025-01-31 14-05-59
  const copy = path.replace(/(\.\w+)?$/, ` (replaced ${time})$1`);
  await contents.save(copy, { type: "file", format, content });
  const open = { label: "Open it", commandId: "docmanager:open", args: { path: copy } };
  notify(`Your other version is kept as ${copy}`, { autoClose: false, actions: [open] });
}

// One open file. Before it is saved, it takes on whatever another tab or an upload has stored.
// If it was edited here too, those edits go to a copy. So nothing is lost, and nothing is asked.
class Guard {
  constructor(context) {
    this.context = context;
    this.format = context.contentsModel.format;
    this.known = writing(this.content()); // when it was last loaded or saved
    this.turn = Promise.resolve();
    const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
    context.revert = async () => {
      await revert();
      this.known = writing(this.content());
      context.model.dirty = false;
    };
    context.save = () =>
      this.catchUp(async () => {
        const saving = writing(this.content());
        context.lastModifiedCheckMargin = Infinity; // in its dialog, Enter means Overwrite
        await save();
        this.known = saving;
      });
  }

  content() {
    return this.format === "json" ? this.context.model.toJSON() : this.context.model.toString();
  }

  isEdited() {
    return writing(this.content()) !== this.known;
  }

  catchUp(afterwards) {
    const load = () => this.loadIfChanged();
    this.turn = this.turn.then(load, load).then(afterwards);
    return this.turn;
  }

  async loadIfChanged() {
    const { path, contentsModel } = this.context;
    const stored = await contents.get(path, { content: false }).catch(() => null);
    if (!stored || stored.last_modified === contentsModel.last_modified) return;
    const theirs = await read(path, this.format);
    if (theirs === null || writing(theirs) === this.known) return;
    if (this.isEdited()) await keepCopy(path, this.format, this.content());
    await this.context.revert();
  }
}

// A file that is missing or damaged holds no work. Any other failure must stop the save.
async function read(path, format) {
  try {
    return (await contents.get(path, { content: true, format })).content;
  } catch (error) {
    if (error instanceof SyntaxError || error.response?.status === 404) return null;
    throw error;
  }
}

async function published(path) {
  const response = await fetch(`../${path}`).catch(() => null);
  return response?.ok ? response.json() : null;
}

function catchUpAll() {
  for (const guard of guards.values()) guard.catchUp();
}

async function guardOpenFiles() {
  for (const { context, content } of [...app.shell.widgets("main")]) {
    await context?.ready;
    if (!context || context.isDisposed || guards.has(context)) continue;
    guards.set(context, new Guard(context));
    context.disposed.connect(() => guards.delete(context));
    const cell = content.widgets?.find((each) => each.model.type === "code");
    if (cell && !CodeCell) {
      CodeCell = cell.constructor;
      saveBeforeRunning();
    }
  }
}

function saveBeforeRunning() {
  const { execute } = CodeCell;
  CodeCell.execute = async (cell, session, ...rest) => {
    const guard = [...guards.values()].find((each) => each.context.sessionContext === session);
    await arrived;
    if (guard?.isEdited()) guard.context.save().catch(console.error);
    await guard?.catchUp().catch(console.error); // a full disk must not keep the cell from running
    return cell.isDisposed ? undefined : execute(cell, session, ...rest);
  };
}

// An upload is a save that has a name. A large one comes in chunks, from 1 to the last, -1.
const store = contents.save.bind(contents);
contents.save = async (path, file) => {
  if (!file.name?.endsWith(".ipynb")) return store(path, file);
  if ((file.chunk ?? 1) === 1) {
    const [before, original] = [await read(path, "json"), await published(`files/${path}`)];
    if (before && writing(before) !== writing(original)) await keepCopy(path, "json", before);
  }
  const stored = await store(path, file);
  if ((file.chunk ?? -1) === -1) {
    const content = await read(path, "json"); // as it was uploaded, it could not be downloaded
    if (content) await store(path, { format: "json", content });
    catchUpAll();
  }
  return stored;
};

// A cell's height is a guess until it has been drawn, so hold the place until the learner moves.
function centre(notebook, place) {
  const scroll = () => notebook.scrollToItem(place, "center").catch(console.debug);
  const watcher = new ResizeObserver(scroll);
  for (const { node } of [notebook, ...notebook.widgets]) watcher.observe(node);
  for (const move of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(move, () => watcher.disconnect(), { capture: true, once: true });
  }
}

// Go to the first cell with a line that begins with `at`, and run the code above it. Its outputs
// are dropped, so nothing moves on the screen, and a lesson that is only read stays unchanged.
async function arrive({ path, at }) {
  const panel = await app.commands.execute("docmanager:open", { path });
  await Promise.all([panel.revealed, panel.context.ready]);
  const cells = [...panel.model.cells].map((cell) => cell.sharedModel);
  const place = cells.findIndex((cell) => `\n${cell.source}`.includes(`\n${at}`));
  if (place < 0) return notify("Your copy of this lesson does not have the place in that link.");
  panel.content.activeCellIndex = place;
  centre(panel.content, place);
  await panel.sessionContext.ready;
  for (const { cell_type, source } of cells.slice(0, place)) {
    if (cell_type !== "code") continue;
    const request = { code: source, stop_on_error: false, allow_stdin: false };
    panel.sessionContext.session.kernel.requestExecute(request);
  }
  notify("Python is starting, and will run the cells above this one for you.", { autoClose: 8000 });
}

async function mentionFormerLessons() {
  const course = (await published("api/contents/all.json")).content.map((file) => file.name);
  const isFormer = ({ name }) => /^\d\d_\w+\.ipynb$/.test(name) && !course.includes(name);
  if (!(await read("")).some(isFormer)) return;
  const show = { label: "Show the list", commandId: "filebrowser:activate" };
  const message = "Some lessons have new names. Your work on the old ones is in the list of lessons.";
  notify(message, { autoClose: 15000, actions: [show] });
}

// Firefox asks the learner, so this waits until there is work to keep.
contents.fileChanged.connect(function keepStorage() {
  contents.fileChanged.disconnect(keepStorage);
  navigator.storage?.persist?.();
});
addEventListener("focus", catchUpAll);
document.addEventListener("visibilitychange", catchUpAll);

await app.started;
app.shell.currentChanged.connect(guardOpenFiles);
guardOpenFiles();
if (arrival.at) arrived = app.restored.then(() => arrive(arrival)).catch(console.error);
await app.restored;
guardOpenFiles();
mentionFormerLessons();
