package assay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Learns which tests reach which mutants, and which mutants need a new stage, since a warm one would keep what the
 * original computed. Those are in code that a test runs as it writes to static state, or that runs less often a second time.
 */
final class Trace {
  private final Map<Set<String>, Map<Integer, Integer>> firstHits = new LinkedHashMap<>();
  private final Set<String> quiet = new HashSet<>();
  private final Set<String> writers = new HashSet<>();
  private final Set<Integer> once = new TreeSet<>();
  private final Set<Integer> repeatable = new HashSet<>();
  private final List<Set<String>> doubtful = new ArrayList<>();
  private final Stage stage = new Stage(Setup.WOVEN);
  private final Writes writes = new Writes(stage);
  private final Tally first = new Tally(true);

  private Trace() throws ReflectiveOperationException {}

  static void carryOut(Order order, WarmStage warm, Surroundings untouched) throws ReflectiveOperationException {
    Switch.hits = new int[Setup.MUTANTS];
    Trace trace = new Trace();
    Switch.onInitialised = trace.writes::look;
    for (Set<String> batch : Order.batchesOf(order.tests)) {
      long processes = Surroundings.processes();
      trace.firstHits.put(batch, trace.stage.play(batch, Switch.OFF, trace.first).takeHits());
      if (Surroundings.processes() != processes) {
        // They could compare switched code with a child's, which has no mutant.
        trace.first.disregard(batch);
        trace.firstHits.remove(batch);
        Events.send("event", "spawns");
      }
    }
    Switch.onInitialised = null;
    if (!trace.first.hasFailed()) {
      trace.repeat();
      untouched.restore();
      trace.reload();
      untouched.restore();
    }
    Switch.hits = null;
    warm.adopt(trace.stage, trace.quiet);
    trace.report(warm.contained(order.tests));
  }

  private void repeat() {
    long before = stage.state();
    for (Set<String> batch : firstHits.keySet()) {
      Tally second = stage.play(batch, Switch.OFF, new Tally(false));
      Map<Integer, Integer> hits = second.takeHits();
      repeatable.addAll(hits.keySet());
      long after = stage.state();
      if (after == before && !second.hasFailed()) {
        quiet.addAll(batch);
      }
      before = after;
      Set<Integer> differing = new HashSet<>(hits.keySet());
      differing.addAll(firstHits.get(batch).keySet());
      differing.removeIf(site -> hits.containsKey(site) && hits.get(site).equals(firstHits.get(batch).get(site)));
      once.addAll(differing);
      if (second.hasFailed() || !hits.keySet().containsAll(differing)) {
        doubtful.add(batch);
      }
    }
  }

  /** Makes sure that a new stage is enough. It is not where a library keeps the state. */
  private void reload() throws ReflectiveOperationException {
    Stage another = new Stage(Setup.WOVEN);
    for (Set<String> batch : doubtful) {
      Tally third = another.play(batch, Switch.OFF, new Tally(false));
      repeatable.addAll(third.takeHits().keySet());
      if (third.hasFailed()) {
        third.report(new HashSet<>());
      }
    }
  }

  private void report(Set<String> contained) {
    contained.removeAll(writers);
    first.report(contained);
    Events.send("event", "reach", "unit", Setup.UNIT, "sites", once);
    Events.send("event", "reload", "sites", once);
    Events.send("event", "longest", "output", Long.toString(Leash.longest));
    // After a failure nothing was repeated, and another trace follows.
    once.removeIf(site -> repeatable.contains(site) || first.hasFailed());
    if (Surroundings.haveBeenEscaped()) {
      IntStream.range(0, Setup.MUTANTS).forEach(once::add);
    }
    Events.send("event", "beyond", "sites", once);
  }

  /** A run that tells what each test reaches. What runs between tests is put down to the whole batch. */
  private final class Tally extends Run {
    private final Set<Integer> between = new TreeSet<>();
    private final boolean watchesWrites;
    private Map<Integer, Integer> hits = new HashMap<>();
    private Set<String> batch;

    Tally(boolean watchesWrites) {
      super(false);
      this.watchesWrites = watchesWrites;
    }

    @Override
    void expect(Set<String> tests) {
      batch = tests;
      super.expect(tests);
    }

    @Override
    public synchronized void started(String test) {
      between.addAll(drain(batch));
      super.started(test);
    }

    @Override
    public synchronized void ended(String test, Status status, Throwable failure) {
      if (batch.contains(test)) {
        send(test, drain(Collections.singleton(test)));
      }
      super.ended(test, status, failure);
    }

    /** Ends a batch, and returns how often it ran each mutant's code. */
    Map<Integer, Integer> takeHits() {
      between.addAll(drain(batch));
      batch.forEach(test -> send(test, between));
      between.clear();
      Map<Integer, Integer> taken = hits;
      hits = new HashMap<>();
      return taken;
    }

    /** Returns the sites that these tests have reached since the last call. */
    private Set<Integer> drain(Set<String> tests) {
      boolean wrote = watchesWrites && writes.happened();
      Set<Integer> sites = new TreeSet<>();
      for (int site = 0; site < Switch.hits.length; site++) {
        if (Switch.hits[site] != 0) {
          sites.add(site);
          hits.merge(site, Switch.hits[site], Integer::sum);
          Switch.hits[site] = 0;
        }
      }
      if (wrote) {
        once.addAll(sites);
        writers.addAll(tests);
      }
      return sites;
    }

    private void send(String test, Set<Integer> sites) {
      if (!sites.isEmpty()) {
        Events.send("event", "reach", "unit", Setup.UNIT, "name", test, "sites", sites);
      }
    }
  }
}
