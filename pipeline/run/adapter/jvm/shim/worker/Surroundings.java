package assay;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

/** Watches, as an agent, what tests do to the JVM around them. An instance remembers its settings. */
public final class Surroundings {
  private static ToLongBiFunction<List<Class<?>>, Class<?>> statics;
  private static volatile boolean escaped;
  private static volatile boolean spawned;

  // The time zone comes first, since asking for it sets a property.
  private final TimeZone zone = TimeZone.getDefault();
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;

  Surroundings() {}

  @SuppressWarnings("unchecked") // The class is Statics, but another loader's.
  public static void premain(String none, Instrumentation instrumentation) throws ReflectiveOperationException {
    ClassLoader apart = new URLClassLoader(new URL[] {Surroundings.class.getProtectionDomain().getCodeSource().getLocation()}, null);
    statics = (ToLongBiFunction<List<Class<?>>, Class<?>>)
        apart.loadClass("assay.Statics").getConstructor(Instrumentation.class).newInstance(instrumentation);
    Loader.own(Surroundings.class.getName()); // A transformer cannot load the classes that it needs itself.
    instrumentation.addTransformer(new ClassFileTransformer() {
      @Override
      public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] code) {
        if (loader == null && "java/lang/ProcessImpl".equals(name)) {
          spawned = true;
        } else if (loader != null && !(loader instanceof Loader) && isOwn(loader, name, domain)) {
          escaped = true;
        }
        return null;
      }
    });
  }

  private static boolean isOwn(ClassLoader loader, String name, ProtectionDomain domain) {
    boolean library = loader == ClassLoader.getSystemClassLoader() && !Loader.isInProject(domain.getCodeSource().getLocation());
    return !library && Loader.own(name.replace('/', '.')).isPresent();
  }

  /** Whether the project's code may have run without the switches, in a class loader of its own. */
  static boolean haveBeenEscaped() {
    return escaped;
  }

  /** Counts the processes that have been started, in which it may have too. While one lives, this differs every time. */
  static long processes() {
    if (!spawned) {
      return 0;
    }
    Object reapers = ((Supplier<?>) statics).get();
    boolean idle = reapers instanceof ThreadPoolExecutor && ((ThreadPoolExecutor) reapers).getActiveCount() == 0;
    return idle ? 1 + ((ThreadPoolExecutor) reapers).getTaskCount() : System.nanoTime();
  }

  static long state(List<Class<?>> classes, Class<?> ending) {
    List<Object> settings = Arrays.asList(
        TimeZone.getDefault().getID(), System.getProperties(), Locale.getDefault(), System.in, System.out, System.err);
    return statics.applyAsLong(classes, ending) + settings.hashCode();
  }

  void restore() {
    System.setProperties((Properties) properties.clone());
    TimeZone.setDefault(zone);
    if (!Locale.getDefault().equals(locale)) {
      Locale.setDefault(locale);
    }
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
  }
}
