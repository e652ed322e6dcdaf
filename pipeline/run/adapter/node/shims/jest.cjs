// A Jest reporter. The tests run in its process.
"use strict";
const { emit, explain, watchForExit } = require("./protocol.cjs");

/** @typedef {import("@jest/reporters").Test} File */

/** @param {any} error */
const isTypeError = (error) => Array.isArray(error?.diagnosticCodes); // from ts-jest

module.exports = class {
  /** @type {string | undefined} */
  running = undefined;
  onRunComplete = watchForExit(() => ({ file: this.running }));

  /** @param {File} file */
  onTestFileStart(file) {
    this.running = file.path;
  }

  /**
   * @param {File} file
   * @param {import("@jest/reporters").TestResult} result
   */
  onTestFileResult({ path: file }, { testResults, testExecError, failureMessage }) {
    for (const test of testResults) {
      const ended = test.status === "passed" || test.status === "failed" ? test.status : "skipped";
      const typeError = test.failureDetails?.find(isTypeError);
      emit({
        file,
        titles: [...test.ancestorTitles, test.title],
        status: typeError ? "refused" : ended,
        ms: test.duration ?? 0,
        output: typeError ? explain(typeError) : test.failureMessages.join("\n"),
      });
    }
    if (testExecError) {
      emit({ file, status: isTypeError(testExecError) ? "refused" : "failed", output: failureMessage ?? explain(testExecError) });
    }
  }
};
