package frond.controller.floodlight;

import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PluginJarIT {
  private static final Path PLUGIN =
      SharedData.root().resolve("controller/floodlight/target/frond-floodlight.jar");
  private static final Path DECLARATIONS =
      SharedData.root().resolve("controller/floodlight/target/classes");

  @Test
  void putsNothingButItsOwnPackagesOnTheClassPath() throws IOException {
    try (JarFile jar = new JarFile(PLUGIN.toFile())) {
      List<String> names = jar.stream().map(JarEntry::getName).toList();
      assertThat(names)
          .contains("frond/controller/floodlight/FrondModule.class")
          .filteredOn(name -> name.endsWith(".class") && !name.startsWith("frond/"))
          .isEmpty();
      assertThat(names)
          .filteredOn(name -> name.matches("META-INF/services/(?!frond\\.).+"))
          .containsExactly(
              "META-INF/services/net.floodlightcontroller.core.module.IFloodlightModule");
    }
  }

  @Test
  void everyDeclarationIsRealFloodlights() throws Exception {
    URL real = RealFloodlight.jar().toUri().toURL();
    URL[] declaredFirst = {DECLARATIONS.toUri().toURL(), real};
    ClassLoader platform = ClassLoader.getPlatformClassLoader();
    try (URLClassLoader ours = new URLClassLoader(declaredFirst, platform);
        URLClassLoader theirs = new URLClassLoader(new URL[] {real}, platform);
        Stream<Path> files = Files.walk(DECLARATIONS)) {
      List<String> names =
          files
              .map(file -> DECLARATIONS.relativize(file).toString())
              .filter(file -> file.endsWith(".class") && !file.startsWith("frond/"))
              .map(file -> file.replace(".class", "").replace('/', '.'))
              .toList();
      assertThat(names).hasSizeGreaterThan(30);
      for (String name : names) {
        compare(ours.loadClass(name), theirs.loadClass(name));
      }
    }
  }

  private static void compare(Class<?> declared, Class<?> real) {
    assertThat(real.isInterface()).as("%s", real).isEqualTo(declared.isInterface());
    assertThat(members(real)).as("%s", real).containsAll(members(declared));
    if (declared.isInterface() && isImplementedHere(declared)) {
      assertThat(members(declared)).as("%s", real).containsAll(members(real));
    }
  }

  private static boolean isImplementedHere(Class<?> type) {
    return type.getSimpleName().matches(".*(Listener|Module|Routable|ConfigProvider)");
  }

  /** What the JVM links by. A constructor without arguments may be only the compiler's own. */
  private static List<String> members(Class<?> type) {
    Stream<String> fields = Arrays.stream(type.getFields()).map(Object::toString);
    Stream<Executable> constructors =
        Arrays.<Executable>stream(type.getConstructors()).filter(c -> c.getParameterCount() > 0);
    return Stream.concat(
            type.isEnum() ? fields : Stream.empty(),
            Stream.concat(constructors, Arrays.stream(type.getMethods()))
                .map(PluginJarIT::signature))
        .toList();
  }

  private static String signature(Executable member) {
    String returns = member instanceof Method method ? method.getReturnType().getName() : "new";
    return (Modifier.isStatic(member.getModifiers()) ? "static " : "")
        + returns
        + " "
        + member.getName()
        + Arrays.toString(member.getParameterTypes());
  }
}
