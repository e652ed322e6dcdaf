// The switch that woven code asks, and the record of which tests reach it.
"use strict";
const { appendFileSync } = require("node:fs");
const { emit, folder, identify, order } = require("./protocol.cjs");

/** @typedef {import("./protocol.cjs").Test} Test */

// What loads while a warm worker starts is never loaded anew, so no mutant can be switched on in it.
let isEarly = "ASSAY_STARTING" in process.env;
let active = order().mutant;
let isTracing = order().trace || isEarly;

/** @type {Test | undefined} What is running, if a runner has said so. */
let place;
/** @type {Set<number>} */
const reached = new Set();

/** @param {number} site */
function isOn(site) {
  if (isTracing && !reached.has(site)) record(site);
  if (--stepsLeft <= 0) tug();
  return site === active;
}

const stepsBetweenTugs = 2000;
const cpuUsage = process.cpuUsage.bind(process);
let stepsLeft = stepsBetweenTugs;
/** @type {number | undefined} The processor's seconds at the running test's first tug. */
let leashedAt;

/** Ends a test that has passed the order's leash, which spares the worker. Its cleanup then runs without the mutant. */
function tug() {
  stepsLeft = stepsBetweenTugs;
  if (!order().leash || !place?.name || active < 0) return;
  const { user, system } = cpuUsage();
  const now = (user + system) / 1e6;
  if (now - (leashedAt ??= now) <= order().leash) return;
  emit("stuck", place);
  suspend();
  throw new Error("Assay has ended this test, which seems endless.");
}

/** @param {number} site */
function record(site) {
  reached.add(site);
  const vitestFile = Object(globalThis).__vitest_worker__?.filepath;
  if (isEarly) isOnEarly(site);
  else if (!place && vitestFile) emit("reach", { ...identify(vitestFile), sites: [site] });
  else if (!place) emit("stray", { sites: [site] });
  else if (!place.name) emit("reach", { ...place, sites: [site] }); // at once, since a file's process may end unannounced
}

const early = new Set();

/** The switch for code that a worker does not load anew. Assay gives its mutants fresh processes. */
function isOnEarly(/** @type {number} */ site) {
  if (!early.has(site)) appendFileSync(`${folder}/early`, `${site}\n`);
  early.add(site);
  return false;
}

/** @param {Test} [test] what runs from now on */
function enter(test) {
  if (place?.name && reached.size > 0) emit("reach", { ...place, sites: [...reached] });
  reached.clear();
  [place, leashedAt] = [test, undefined];
}

/** Sets the switch for the current order. */
function obey() {
  delete process.env.ASSAY_STARTING;
  [isEarly, active, isTracing] = [false, order().mutant, order().trace];
}

/** Turns the mutant off until the next `obey`. */
function suspend() {
  active = -1;
}

if (isTracing) process.on("exit", () => enter());

module.exports = { enter, isOn, isOnEarly, obey, suspend };
