// What every reporter says to Assay: one line of JSON for each event, written at once so that a crash loses none.
"use strict";
const fs = require("node:fs");
const { inspect } = require("node:util");

/**
 * A test file's absolute path, and the titles from the outermost group to the test. Without titles it is the
 * whole file, and without a file too, the whole run.
 * @typedef {{file?: string, titles?: string[]}} Test
 */

/**
 * "left" says that the process ended before the runner was done. "refused" is a compiler's complaint.
 * @typedef {Test & {status: "passed" | "failed" | "skipped" | "left" | "refused", ms?: number, output?: string}} Event
 */

/** @type {{events: string, only: Test[] | null, skip: Test[] | null, stopEarly: boolean, borrowed: string[]}} */
const request = JSON.parse(fs.readFileSync(String(process.env.ASSAY_REQUEST), "utf8"));

// Tests replace these with fakes.
const { openSync, writeSync } = fs;
const { stringify } = JSON;
const events = openSync(request.events, "a");

/** @param {Event} event */
function emit(event) {
  writeSync(events, stringify({ ...event, output: event.output?.slice(0, 8000) }) + "\n");
}

/** @param {any} error */
function explain(error) {
  const { stack, message } = error ?? {};
  if (typeof stack !== "string") return message ? String(message) : inspect(error);
  return stack.includes(message) ? stack : `${message}\n${stack}`;
}

/** @param {Test} test */
function isWanted(test) {
  /** @param {Test} other */
  const includes = ({ file, titles }) => (!file || file === test.file) && (!titles || titles.join(" › ") === test.titles?.join(" › "));
  return (request.only?.some(includes) ?? true) && !request.skip?.some(includes);
}

/**
 * Reports an exit that comes before the returned function has been called.
 * @param {(code: number) => Test | undefined} running what to blame, if the runner does not say
 */
function watchForExit(running) {
  const report = (/** @type {number} */ code) => {
    const test = running(code);
    if (test) emit({ ...test, status: "left", output: `The process ended with code ${code} before the tests did.` });
  };
  process.on("exit", report);
  return () => void process.off("exit", report);
}

module.exports = { emit, explain, isWanted, watchForExit, stopEarly: request.stopEarly, borrowed: request.borrowed };
