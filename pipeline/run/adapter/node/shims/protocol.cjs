// Assay's protocol, as its package `protocol` describes it: an order in, and events out.
"use strict";
const fs = require("node:fs");
const { inspect } = require("node:util");

/**
 * @typedef {{unit?: string, name?: string}} Test
 * @typedef {"passed" | "failed" | "skipped"} Status
 * @typedef {object} Order
 * @property {string} root
 * @property {number} mutant
 * @property {boolean} trace
 * @property {Test[] | null} only
 * @property {Test[]} skip
 * @property {boolean} stop_early
 * @property {boolean} confirm
 * @property {number} leash
 * @property {{borrowed: string[], temp: string, woven: string[], units: string[]}} extra
 */

// Tests replace these with fakes.
const { openSync, readFileSync, writeSync } = fs;
const { parse, stringify } = JSON;

const folder = String(process.env.ASSAY_SHIM);
const events = openSync(`${folder}/events`, "a");

/** @type {Order} */
let order;
/** @type {(test: Test) => boolean} */
let isWanted;
let hasFailed = false;

/** @param {Test[]} tests */
function including(tests) {
  const keys = new Set(tests.map(({ unit, name }) => `${unit}\0${name}`));
  return (/** @type {Test} */ { unit = "", name = "" }) => keys.has("\0") || keys.has(`${unit}\0`) || keys.has(`${unit}\0${name}`);
}

function readOrder() {
  order = parse(readFileSync(`${folder}/order`, "utf8"));
  const [isChosen, isSkipped] = [including(order.only ?? [{ unit: "", name: "" }]), including(order.skip)];
  isWanted = (test) => isChosen(test) && !isSkipped(test);
  hasFailed = false;
  return order;
}
readOrder();

/** @param {string} event */
function emit(event, fields = {}) {
  writeSync(events, stringify({ event, ...fields }) + "\n");
}

/**
 * Names a test as it is named in every copy.
 * @param {string | undefined} file
 * @param {string[]} titles from the outermost group to the test
 * @returns {Test}
 */
function identify(file, titles = []) {
  const unit = file?.startsWith(`${order.root}/`) ? file.slice(order.root.length + 1) : file;
  return { unit, name: titles.join(" › ").replaceAll(order.root, "<root>") };
}

/**
 * @param {Test} test
 * @param {Status} status
 * @param {{ms?: number | null, output?: string}} details
 */
function result(test, status, { ms, output } = {}) {
  if (status === "skipped" && (!isWanted(test) || isOver())) return;
  hasFailed ||= status === "failed" && (!test.name || isWanted(test));
  emit("result", { ...test, status, seconds: (ms ?? 0) / 1000, output: output?.slice(0, 8000) });
}

/** Says whether the order has had the failure at which it stops. */
const isOver = () => hasFailed && order.stop_early;

/**
 * Says whether the order has use for a test file.
 * @param {string} file
 */
function needs(file) {
  const { unit } = identify(file);
  return !isOver() && (isWanted({ unit }) || Boolean(order.only?.some((test) => test.unit === unit && isWanted(test))));
}

/** @param {any} error */
function explain(error) {
  const { stack, message } = error ?? {};
  if (typeof stack !== "string") return message ? String(message) : inspect(error);
  return stack.includes(message) ? stack : `${message}\n${stack}`;
}

module.exports = {
  folder, emit, explain, identify, isOver, needs, readOrder, result,
  order: () => order,
  isWanted: (/** @type {Test} */ test) => isWanted(test),
};
