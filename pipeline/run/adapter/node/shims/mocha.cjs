// A Mocha reporter. It also picks the tests: every file must load, since any may hold a root hook.
"use strict";
const { emit, explain, isWanted, watchForExit } = require("./protocol.cjs");

/** @typedef {import("mocha").Runnable} Runnable */

/** @param {Runnable} runnable */
function identify(runnable) {
  /** @type {Runnable | undefined} */
  const prepared = runnable.title.startsWith('"before each"') ? runnable.ctx?.currentTest : undefined;
  const test = "type" in runnable && runnable.type === "test" ? runnable : prepared;
  return test ? { file: test.file, titles: test.titlePath() } : { file: runnable.file };
}

/** @param {import("mocha").Suite} suite */
function prune(suite) {
  suite.tests = suite.tests.filter((test) => isWanted(identify(test)));
  suite.suites.forEach(prune);
}

module.exports = class {
  /** @param {import("mocha").Runner} runner */
  constructor(runner) {
    runner.on("start", () => prune(runner.suite));
    /** @type {Runnable | undefined} */
    let running;
    runner.on("test", (test) => (running = test));
    runner.on("test end", () => (running = undefined));
    runner.on("end", watchForExit(() => (running ? identify(running) : {})));
    runner.on("pass", (test) => emit({ ...identify(test), status: "passed", ms: test.duration }));
    runner.on("pending", (test) => emit({ ...identify(test), status: "skipped" }));
    runner.on("fail", (test, error) => emit({ ...identify(test), status: "failed", output: explain(error) }));
  }
};
