// A Vitest reporter. It reads the tree of tasks, which every version has.
import { createRequire } from "node:module";

/** @type {typeof import("./protocol.cjs")} */
const { borrowed, emit, explain, watchForExit } = createRequire(import.meta.url)("./protocol.cjs");

/**
 * @param {import("vitest").RunnerTask} task
 * @param {string} file
 * @param {string[]} titles
 */
function report(task, file, titles) {
  const { state, errors = [], duration: ms } = task.result ?? {};
  const output = errors.map(explain).join("\n");
  if ("tasks" in task) {
    if (errors.length > 0) emit({ file, status: "failed", output });
    for (const child of task.tasks) report(child, file, [...titles, child.name]);
  } else if (state === "fail") {
    emit({ file, titles, status: "failed", ms, output });
  } else {
    emit({ file, titles, status: state === "pass" && !task.fails ? "passed" : "skipped", ms });
  }
}

export default class {
  finish = watchForExit(() => ({}));
  /** @type {import("vitest/node").Vitest | undefined} */
  vitest = undefined;

  /** @param {import("vitest/node").Vitest} vitest */
  onInit(vitest) {
    this.vitest = vitest;
    // The command line does not reach these settings in every project and version.
    for (const { config } of [vitest, ...vitest.projects]) {
      config.snapshotOptions.updateSnapshot = "none";
      config.typecheck.enabled = false;
      config.retry = 0;
    }
    // Vite refuses to transform a file outside the workspace, which is where the links lead.
    for (const project of vitest.projects) (project.vite ?? Object(project).server).config.server.fs.allow.push(...borrowed);
  }

  onTestRunEnd() {
    const { vitest } = this;
    this.vitest = undefined; // Vitest 3 calls this under both names
    if (!vitest) return;
    for (const file of vitest.state.getFiles()) report(file, file.filepath, []);
    for (const error of vitest.config.dangerouslyIgnoreUnhandledErrors ? [] : vitest.state.getUnhandledErrors()) {
      emit({ file: Object(error).VITEST_TEST_PATH, status: "failed", output: explain(error) });
    }
    this.finish();
  }

  onFinished() {
    this.onTestRunEnd();
  }
}
