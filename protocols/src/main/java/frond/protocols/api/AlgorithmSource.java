package frond.protocols.api;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles a user's algorithm from one Java file, in memory. Loading it runs the user's code. */
public final class AlgorithmSource extends ClassLoader {
  private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

  private AlgorithmSource() {
    super(Algorithm.class.getClassLoader());
  }

  /** The one subclass of {@link Algorithm} that the file declares. */
  public static Algorithm load(Path file) {
    AlgorithmSource loader = new AlgorithmSource();
    loader.compile(file);
    try {
      for (String name : loader.classes.keySet()) {
        Class<?> type = loader.loadClass(name);
        if (Algorithm.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
          return type.asSubclass(Algorithm.class).getConstructor().newInstance();
        }
      }
    } catch (ReflectiveOperationException e) {
      throw BadInputException.in(
          file,
          "its Algorithm must be public, with a public constructor that takes no arguments and"
              + " works: "
              + Objects.requireNonNullElse(e.getCause(), e));
    }
    throw BadInputException.in(file, "no class in it extends " + Algorithm.class.getName());
  }

  private void compile(Path file) {
    JavaFileObject source = sourceOf(Source.of(file).text());
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw BadInputException.in(file, "compiling it needs a JDK, and this Java has no compiler");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options =
        List.of("-proc:none", "-sourcepath", "", "-cp", System.getProperty("java.class.path"));
    try (JavaFileManager files = inMemory(compiler.getStandardFileManager(null, null, null))) {
      compiler.getTask(null, files, diagnostics, options, null, List.of(source)).call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (Diagnostic<?> problem : diagnostics.getDiagnostics()) {
      if (problem.getKind() == Diagnostic.Kind.ERROR) {
        String cause = problem.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
        throw BadInputException.at(file, problem.getLineNumber(), cause);
      }
    }
  }

  private static JavaFileObject sourceOf(String text) {
    return new SimpleJavaFileObject(URI.create("memory:/source"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }

      /** The file may be a copy that still has the first class's name inside. */
      @Override
      public boolean isNameCompatible(String simpleName, JavaFileObject.Kind ofKind) {
        return !simpleName.equals("module-info") && !simpleName.equals("package-info");
      }
    };
  }

  private JavaFileManager inMemory(JavaFileManager standard) {
    return new ForwardingJavaFileManager<>(standard) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          JavaFileManager.Location location,
          String name,
          JavaFileObject.Kind kind,
          FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, unseen -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ByteArrayOutputStream code = classes.get(name);
    if (code == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, code.toByteArray(), 0, code.size());
  }
}
