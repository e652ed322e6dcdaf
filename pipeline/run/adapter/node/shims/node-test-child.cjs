// Loaded before each file of `node --test`, which takes process.exit(0) for a pass however many tests are left.
"use strict";

if (process.env.NODE_TEST_CONTEXT && process.env.ASSAY_REQUEST && require("node:worker_threads").isMainThread) {
  const file = process.argv[1];
  const finish = require("./protocol.cjs").watchForExit((code) => (code === 0 ? { file } : undefined));
  process.once("beforeExit", finish);
  delete process.env.ASSAY_REQUEST; // what the tests fork is not a test file
}
