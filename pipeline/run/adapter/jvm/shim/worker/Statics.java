package assay;

import java.lang.instrument.Instrumentation;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

/**
 * Digests all that the static fields of some classes lead to. It opens the JDK's
 * packages to itself, so it lives in a class loader of its own, where no test gains by that.
 */
public final class Statics implements ToLongBiFunction<List<Class<?>>, Class<?>>, Supplier<Object> {
  private static final int MOST_OBJECTS = 200_000;
  private static final Object NULL = new Object();

  /** How much longer than a quarter of the JVM's life all digests together may take. */
  private static final long GRACE_NANOSECONDS = 2_000_000_000L;

  private final long born = System.nanoTime();
  private long spent;
  private final Instrumentation instrumentation;
  private final Object unsafe;
  private final Method awaitsInitialization;
  private final ClassValue<List<Field>> staticFields = fields(true);
  private final ClassValue<List<Field>> instanceFields = fields(false);

  public Statics(Instrumentation instrumentation) throws ReflectiveOperationException {
    this.instrumentation = instrumentation;
    Class<?> type = Class.forName(hasModules() ? "jdk.internal.misc.Unsafe" : "sun.misc.Unsafe");
    unsafe = open(type.getDeclaredField("theUnsafe")).get(null);
    awaitsInitialization = type.getMethod("shouldBeInitialized", Class.class);
  }

  private static boolean hasModules() {
    return Object.class.getResource("Object.class").getProtocol().equals("jrt");
  }

  /**
   * Digests the classes that are initialised, and one more whose initialiser is just ending, if that is not null.
   * State that is too large or too slow to digest, or that cannot be read, differs every time.
   */
  @Override
  public long applyAsLong(List<Class<?>> classes, Class<?> ending) {
    long started = System.nanoTime();
    if (spent > GRACE_NANOSECONDS + (started - born) / 4) {
      return started;
    }
    try {
      Deque<Object> pending = new ArrayDeque<>();
      for (Class<?> type : classes) {
        // To read a field would run its class's initialiser.
        if (!staticFields.get(type).isEmpty() && (type == ending || !(Boolean) awaitsInitialization.invoke(unsafe, type))) {
          addStatics(type, pending);
        }
      }
      return digest(pending);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError unreadable) {
      return System.nanoTime();
    } finally {
      spent += System.nanoTime() - started;
    }
  }

  /** Returns the JDK's pool of threads that each wait for a child process, or null if it is not where it is known to be. */
  @Override
  public Object get() {
    try {
      return open(Class.forName(hasModules() ? "java.lang.ProcessHandleImpl" : "java.lang.UNIXProcess").getDeclaredField("processReaperExecutor")).get(null);
    } catch (ReflectiveOperationException | RuntimeException unknown) {
      return null;
    }
  }

  /** A field that was never set adds nothing, so a class without an initialiser changes nothing by being used. */
  private void addStatics(Class<?> type, Deque<Object> pending) throws IllegalAccessException {
    for (Field field : staticFields.get(type)) {
      Object value = field.get(null);
      if (!Objects.equals(Array.get(Array.newInstance(field.getType(), 1), 0), value)) {
        Collections.addAll(pending, field, value);
      }
    }
  }

  private long digest(Deque<Object> pending) throws IllegalAccessException {
    Map<Object, Integer> seen = new IdentityHashMap<>();
    long digest = 0;
    while (!pending.isEmpty()) {
      Object next = pending.remove();
      long part;
      if (isValue(next)) {
        part = next.hashCode();
      } else if (seen.containsKey(next)) {
        part = seen.get(next);
      } else if (seen.size() == MOST_OBJECTS) {
        return System.nanoTime();
      } else {
        seen.put(next, seen.size());
        part = next.getClass().hashCode() + expand(next, pending);
      }
      digest = Long.rotateLeft(digest ^ part, 23) * 0x9E3779B97F4A7C15L;
    }
    return digest;
  }

  /** These are immutable, or belong to the JVM. */
  private static boolean isValue(Object value) {
    if (value == NULL || value instanceof String || value instanceof Boolean || value instanceof Character || value instanceof Class
        || value instanceof ClassLoader || value instanceof Thread || value instanceof ThreadGroup || value instanceof Member
        || value == System.out || value == System.err) {
      return true;
    }
    String type = value.getClass().getName();
    return type.startsWith("java.lang.")
        && (value instanceof Number || type.startsWith("java.lang.invoke.") || type.startsWith("java.lang.Module"));
  }

  /** Queues what an object holds, and returns a digest of what it need not queue. */
  private int expand(Object object, Deque<Object> pending) throws IllegalAccessException {
    if (object instanceof Object[]) {
      for (Object item : (Object[]) object) {
        pending.add(item == null ? NULL : item);
      }
      return Array.getLength(object);
    }
    if (object.getClass().isArray()) {
      return Arrays.deepHashCode(new Object[] {object});
    }
    if (object instanceof Reference || object instanceof ThreadLocal) {
      Object held = object instanceof Reference ? ((Reference<?>) object).get() : ((ThreadLocal<?>) object).get();
      pending.add(held == null ? NULL : held);
    }
    for (Class<?> type = object.getClass(); type != null && type != Reference.class; type = type.getSuperclass()) {
      addValues(instanceFields.get(type), object, pending);
    }
    return 0;
  }

  private static void addValues(List<Field> fields, Object owner, Deque<Object> pending) throws IllegalAccessException {
    for (Field field : fields) {
      Object value = field.get(owner);
      pending.add(value == null ? NULL : value);
    }
  }

  private ClassValue<List<Field>> fields(boolean statics) {
    return new ClassValue<List<Field>>() {
      @Override
      protected List<Field> computeValue(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
          boolean fixed = field.isSynthetic()
              || Modifier.isFinal(field.getModifiers()) && (field.getType().isPrimitive() || field.getType() == String.class);
          if (Modifier.isStatic(field.getModifiers()) == statics && !(statics && fixed)) {
            fields.add(open(field));
          }
        }
        return fields;
      }
    };
  }

  private Field open(Field field) {
    try {
      field.setAccessible(true);
    } catch (RuntimeException closed) {
      openPackageOf(field.getDeclaringClass());
      field.setAccessible(true);
    }
    return field;
  }

  /** By reflection, since this must also run on Java 8. */
  private void openPackageOf(Class<?> type) {
    try {
      Method moduleOf = Class.class.getMethod("getModule");
      String name = type.getName().substring(0, type.getName().lastIndexOf('.'));
      Map<String, Set<Object>> opens = Collections.singletonMap(name, Collections.singleton(moduleOf.invoke(Statics.class)));
      Set<?> noSet = Collections.emptySet();
      Map<?, ?> noMap = Collections.emptyMap();
      Instrumentation.class.getMethod("redefineModule", moduleOf.getReturnType(), Set.class, Map.class, Map.class, Set.class, Map.class)
          .invoke(instrumentation, moduleOf.invoke(type), noSet, noMap, opens, noSet, noMap);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
