// Vitest's warm worker: a runner that, asked for its first file, carries out orders instead.
"use strict";
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { emit, explain, folder, identify, isWanted, needs, order, result } = require("../protocol.cjs");
const { enter, obey, suspend } = require("../switch.cjs");
const { report } = require("../vitest.cjs");
const { contextObjects, holdGlobals, nextTurn } = require("./globals.cjs");
const { holdModules, isGenerated, reuseCompiledCode } = require("./modules.cjs");
const { serve, spoil } = require("./serve.cjs");

/** @typedef {import("../vitest.cjs").Task} Task */

/** @type {{files: string[], dist: string, ignoresErrors: boolean, isShared: boolean}} */
const { files, dist, ignoresErrors, isShared } = JSON.parse(readFileSync(`${folder}/vitest`, "utf8"));
const fromVitest = (/** @type {string} */ name) => import(pathToFileURL(`${dist}/${name}.js`).href);
// Tests extend the very Chai that Vitest uses.
const runnerFiles = /\/node_modules\/(vitest|@vitest\/[^/]+|vite|vite-node|chai)\//;

/** The worker's state, which changes with each version. */
const state = Object(globalThis).__vitest_worker__;

/** Keeps the main process out of the runs: it is told nothing, and asked for each module once. */
function standAlone() {
  const { rpc } = state;
  const [answers, seen] = [new Map(), new Set()];
  /** @type {Record<string | symbol, Function>} */
  const methods = {
    onUnhandledError: (/** @type {unknown} */ error) => ignoresErrors || result(identify(state.filepath), "failed", { output: explain(error) }),
  };
  for (const name of ["fetch", "resolve", "resolveId", "resolveSnapshotPath"]) {
    methods[name] = (/** @type {unknown[]} */ ...args) => {
      const key = name + args.slice(0, 3).join("\0");
      if (!answers.has(key)) answers.set(key, rpc[name](...args));
      return answers.get(key).then((/** @type {any} */ answer) => {
        // Vite keeps what it has read, even if a test writes the file anew.
        const file = name === "fetch" && (answer?.file ?? args[0]);
        if (file && !seen.has(file) && seen.add(file) && isGenerated(file)) spoil(identify(state.filepath));
        return answer && typeof answer === "object" ? { ...answer } : answer;
      });
    };
  }
  const ignore = async () => {};
  state.rpc = new Proxy(rpc, { get: (_, name) => methods[name] ?? (/^(on(?!.*(Artifact|Annotate))|snapshotSaved)/.test(String(name)) ? ignore : rpc[name]) });
}

/** Vitest compiles a module to a function, which serves as well the next time. */
function reuseModuleFunctions() {
  const { runInThisContext } = vm;
  /** @type {Map<unknown, {code: string, compiled: Function}>} */
  const known = new Map();
  vm.runInThisContext = (code, options) => {
    if (!code.startsWith("'use strict';async (")) return runInThisContext(code, options);
    const { filename } = Object(options);
    if (known.get(filename)?.code !== code) known.set(filename, { code, compiled: runInThisContext(code, options) });
    return known.get(filename)?.compiled;
  };
}

/** Empties Vitest's tables of modules, but for its own. */
function forgetModules() {
  const tables = state.evaluatedModules ? Object.values(state.evaluatedModules).filter((table) => table instanceof Map) : [state.moduleCache];
  for (const table of tables) {
    for (const id of table.keys()) if (!/^vitest$|\/node_modules\/vitest\/dist\/index\.js/.test(id)) Map.prototype.delete.call(table, id);
  }
}

/** @param {Task} task @returns {string[]} */
const titlesOf = (task) => ("filepath" in task ? [] : [...(task.suite?.id ? titlesOf(task.suite) : []), task.name]);

/** @param {Task | undefined} task @returns {boolean} */
const isConcurrent = (task) => Boolean(task && (Object(task).concurrent || isConcurrent(task.suite)));

/**
 * Skips what is not wanted, and says whether anything is.
 * @param {Task} task
 * @returns {boolean}
 */
function choose(task) {
  const isChosen = "tasks" in task ? task.tasks.filter(choose).length > 0 || task.tasks.length === 0 : isWanted(identify(state.filepath, titlesOf(task)));
  if (!isChosen) task.mode = "skip";
  return isChosen;
}

/** @param {any} runner */
async function takeOver(runner) {
  const [{ vi, expect, chai }, { startTests }] = await Promise.all([fromVitest("index"), fromVitest("browser")]);
  // Before version 4, Vitest lists every mock that was ever made, and goes through them all to restore any.
  const { mocks } = await fromVitest("spy").catch(() => ({}));
  standAlone();
  reuseModuleFunctions();
  reuseCompiledCode(runnerFiles);
  obey();
  // Vitest has no way to take a serializer back.
  expect.addSnapshotSerializer = new Proxy(expect.addSnapshotSerializer, { apply: (...call) => (spoil(identify(state.filepath)), Reflect.apply(...call)) });
  const matchers = Object(globalThis)[Symbol.for("$$jest-matchers-object")];
  const testers = [...(matchers.customEqualityTesters ?? [])];
  const renewModules = holdModules(runnerFiles);
  const renewGlobals = holdGlobals(...contextObjects(), expect, chai.Assertion.prototype, chai.config, matchers.matchers);

  /** @param {string} file */
  async function runFile(file) {
    emit("unit", identify(file));
    emit("start", identify(file));
    enter(identify(file));
    Object.assign(state, { filepath: file }).ctx.files = [{ filepath: file }];
    Object.assign(runner, { isOver: false, confirmed: undefined });
    const [task] = await startTests([file], runner);
    await runner.cleanUp?.();
    await nextTurn();
    runner.endRetries();
    report(task, file);
    if (runner.confirmed) emit("confirmed", runner.confirmed);
    emit("start"); // no file is to blame any more
    vi.resetConfig();
    vi.restoreAllMocks();
  }

  /** @param {string[]} together */
  async function runAsNew(together) {
    const { options } = state.ctx.environment;
    const environment = await state.environment.setup(globalThis, options || state.config.environmentOptions || {});
    for (const file of together) if (needs(file)) await runFile(file);
    mocks?.clear();
    vi.useRealTimers().unstubAllEnvs().unstubAllGlobals();
    await environment.teardown(globalThis);
    matchers.customEqualityTesters?.splice(0, Infinity, ...testers);
    (state.mockMap ?? Object(globalThis).__vitest_mocker__.registries).clear();
    forgetModules();
    if (![await renewGlobals(), renewModules()].every(Boolean)) spoil(identify(together[0]));
  }

  await serve(async () => {
    for (const together of isShared ? [files] : files.map((file) => [file])) if (together.some(needs)) await runAsNew(together);
  });
}

async function runnerClass() {
  const Base = (await fromVitest("index")).TestRunner ?? (await fromVitest("runners")).VitestTestRunner;
  return class extends Base {
    isServing = false;
    isOver = false;
    /** @type {import("../protocol.cjs").Test | undefined} */
    confirmed = undefined;
    /** @type {{test: Task, failures: Task["result"][]} | undefined} The running test, if its retries are Assay's own. */
    retried = undefined;
    /** @type {Function | undefined} Ends the fixtures that last as long as a worker. */
    cleanUp = undefined;
    onCleanupWorkerContext = (/** @type {Function} */ listener) => void (this.cleanUp = listener);

    /** @param {unknown} config */
    constructor(config) {
      super(config);
    }

    async onBeforeCollect() {
      if (this.isServing) return;
      this.isServing = true;
      const { rpc } = state;
      await takeOver(this).finally(() => (state.rpc = rpc));
      throw new Error("The worker has retired.");
    }

    /** @param {import("vitest", { with: { "resolution-mode": "import" } }).RunnerTestFile[]} collected */
    onBeforeRunFiles(collected) {
      for (const file of collected) file.tasks.forEach(choose);
    }

    /** @param {Task} test */
    onBeforeRunTask(test) {
      this.endRetries(); // a test that skips itself has no onAfterRunTask
      if (this.isOver) test.mode = "skip";
      if (test.mode === "run") enter(identify(state.filepath, titlesOf(test)));
      const { fails, repeats, retry } = Object(test);
      if (order().confirm && test.mode === "run" && !(fails || repeats || retry || isConcurrent(test))) this.retried = { test: Object.assign(test, { retry: 2 }), failures: [] };
      return super.onBeforeRunTask(test);
    }

    /** Leaves a test as its first try did. */
    endRetries() {
      const { test, failures: [first, second] = [] } = this.retried ?? {};
      if (test && second && test.result?.state === "pass") this.confirmed = identify(state.filepath, titlesOf(test));
      if (test && first) Object.assign(test, { mode: "run", result: first });
      this.retried = undefined;
      obey();
    }

    /** A failure's first retry has the mutant, and its second has none. */
    onBeforeTryTask(/** @type {Task} */ test, /** @type {{retry: number}} */ options) {
      const failures = this.retried?.test === test ? this.retried.failures : undefined;
      if (options?.retry > 0) failures?.push({ ...test.result, state: "fail", errors: test.result?.errors?.slice() });
      if (failures?.length === 2) suspend();
      return super.onBeforeTryTask(test, options);
    }

    /** @param {Task} test */
    onAfterRunTask(test) {
      this.endRetries();
      this.isOver ||= order().stop_early && test.result?.state === "fail";
      enter(identify(state.filepath));
      return super.onAfterRunTask(test);
    }
  };
}

module.exports = { runnerClass };
