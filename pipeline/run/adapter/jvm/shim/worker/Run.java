package assay;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The results of some tests. They are held back, since a run may turn out not to count. */
class Run implements Framework.Listener {
  /** Of several cases of one test, the one that comes last here decides. */
  enum Status { SKIPPED, PASSED, FAILED, RUNAWAY }

  private static final class Result {
    Status status = Status.SKIPPED;
    Throwable failure;
    long nanoseconds;
  }

  private final Map<String, Result> results = new LinkedHashMap<>();
  final boolean stopsEarly;
  private Set<String> batch;
  private boolean failed;
  private boolean ranAway;
  private long clock;

  Run(boolean stopsEarly) {
    this.stopsEarly = stopsEarly;
  }

  /** Precedes each batch of tests. One that is never heard of was skipped. */
  void expect(Set<String> tests) {
    batch = tests;
    tests.forEach(test -> results.put(test, new Result()));
    clock = System.nanoTime();
    Leash.slacken();
    started(tests.iterator().next());
  }

  @Override
  public void started(String test) {
    if (!isOver()) {
      Events.about("start", test);
    }
  }

  @Override
  public synchronized void ended(String test, Status reported, Throwable failure) {
    Status status = Leash.slacken() ? Status.RUNAWAY : reported;
    boolean fails = status.compareTo(Status.FAILED) >= 0;
    Result result = results.get(results.containsKey(test) || !fails ? test : batch.iterator().next());
    if (result != null && !isOver()) {
      long before = clock;
      clock = System.nanoTime();
      result.nanoseconds += clock - before;
      if (status.compareTo(result.status) > 0) {
        result.status = status;
        result.failure = failure;
      }
      failed |= fails;
      ranAway |= status == Status.RUNAWAY;
      if (isOver()) {
        // JUnit cannot be stopped, but the rest of the batch need not meet the mutant.
        Switch.mutant = Switch.OFF;
      }
    }
  }

  @Override
  public void failed(Throwable failure) {
    ended(batch.iterator().next(), Status.FAILED, failure);
  }

  /** Has those of these tests that passed count as skipped. */
  void disregard(Set<String> tests) {
    tests.stream().map(results::get).filter(result -> result.status == Status.PASSED).forEach(result -> result.status = Status.SKIPPED);
  }

  boolean hasFailed() {
    return failed;
  }

  boolean isOver() {
    return ranAway || failed && stopsEarly;
  }

  void report(Set<String> contained) {
    results.forEach((test, result) -> Events.send(
        "event", "result", "unit", Setup.UNIT, "name", test, "status", result.status.name().toLowerCase(Locale.ROOT),
        "seconds", result.nanoseconds / 1e9, "contained", contained.contains(test),
        "output", result.status == Status.FAILED ? describe(result.failure) : ""));
  }

  /** Leaves out the frames from where JUnit calls the test. */
  private static String describe(Throwable failure) {
    StringWriter trace = new StringWriter();
    try {
      failure.printStackTrace(new PrintWriter(trace));
    } catch (RuntimeException | Error unprintable) {
      return String.valueOf(unprintable.getClass());
    }
    String text = trace.toString();
    int reflection = text.indexOf(".reflect.");
    int end = reflection < 0 ? -1 : text.lastIndexOf("\n\tat ", reflection);
    return text.substring(0, Math.min(end < 0 ? text.length() : end, 8000));
  }
}
