package assay;

import java.util.function.Consumer;

/** What woven code asks, to choose between a mutant and the original. */
public final class Switch {
  static final int OFF = -1;
  static int mutant = OFF;
  /** While tracing, how often each mutant has been asked about. */
  static int[] hits;
  /** The switches that the running test has passed, and the project's methods that it has called. */
  static long steps;
  static Consumer<Class<?>> onInitialised;

  private Switch() {}

  public static boolean on(int number) {
    int[] counting = hits;
    if (counting != null) {
      counting[number]++;
    }
    step();
    return number == mutant;
  }

  /** Asks about a mutant if its value differs from the original's, so that a trace records it. */
  public static boolean gauge(boolean original, int number, boolean variant) {
    if (variant != original) {
      on(number);
    }
    return original;
  }

  public static void initialised(Class<?> type) {
    Consumer<Class<?>> listener = onInitialised;
    if (listener != null) {
      listener.accept(type);
    }
  }

  public static void step() {
    if ((++steps & 0x3fff) == 0 && mutant != OFF) {
      Leash.tug();
    }
  }
}
