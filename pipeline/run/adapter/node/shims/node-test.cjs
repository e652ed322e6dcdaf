// A reporter for `node --test`, which runs one file at a time.
"use strict";
const path = require("node:path");
const { emit, explain, isWanted, stopEarly } = require("./protocol.cjs");

/** @param {AsyncIterable<import("node:test/reporters").TestEvent>} events */
module.exports = async function* (events) {
  let file = "";
  /** @type {string[]} */
  const titles = [];
  let failed = false;
  let printed = ""; // a crash shows only here
  for await (const { type, data } of events) {
    if (type === "test:stderr" || type === "test:diagnostic") printed = (printed + data.message).slice(-4000);
    if (!data || !("name" in data && "nesting" in data)) continue;
    // An event's own `file` is where the test is written, which may be a helper.
    const isFile = data.nesting === 0 && path.resolve(data.name) === data.file;
    if (type === "test:dequeue" && isFile) {
      if (failed && stopEarly) process.exit(1);
      file = path.resolve(data.name);
      printed = "";
    } else if (type === "test:start") {
      titles.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:pass" && !isFile && data.details.type !== "suite") {
      emit({ file, titles, status: data.skip || data.todo ? "skipped" : "passed", ms: data.details.duration_ms });
    } else if (type === "test:fail" && data.todo) {
      emit({ file, titles, status: "skipped" });
    } else if (type === "test:fail") {
      const { error } = data.details;
      if (Object(error).failureType === "subtestsFailed") continue;
      const test = isFile || data.details.type === "suite" ? { file } : { file, titles };
      emit({ ...test, status: "failed", output: (isFile && printed) || explain(error.cause ?? error) });
      failed ||= isWanted(test);
    }
  }
  yield "";
};
