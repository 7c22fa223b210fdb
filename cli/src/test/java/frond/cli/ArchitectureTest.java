package frond.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses FROND =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              location -> !location.matches(Pattern.compile(".*(-tests\\.jar|/test/frond/).*")))
          .importPackages("frond");

  private static final List<String> MODULES =
      List.of(
          "topologies",
          "protocols",
          "plan",
          "routing",
          "emulator",
          "openflow",
          "controller.api",
          "controller.app",
          "controller.core",
          "controller.server",
          "cli");

  private static final Pattern OPENS_A_FILE =
      Pattern.compile(
          "\\.Files\\.(new\\w+(Stream|Reader|Writer|Channel)|read(All|String)|lines|write|copy|move)|FileChannel\\.open"
              + "|java\\.io\\.File\\w+\\.<init>\\(java\\.(lang\\.String|io\\.File\\b)");

  @Test
  void modulesUseOnlyThoseAboveThem() {
    for (int at = 0; at < MODULES.size() - 1; at++) {
      String[] later =
          MODULES.stream()
              .skip(at + 1L)
              .map(module -> "frond." + module + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("frond." + MODULES.get(at) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(FROND);
    }
  }

  @Test
  void verifierKnowsNoAlgorithm() {
    noClasses()
        .that()
        .resideInAPackage("frond.plan..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("frond.protocols..")
        .check(FROND);
  }

  /** The rest needs frond's own Netty or the emulator, which the plugin's jar leaves out. */
  @Test
  void floodlightRunsNeitherTheBuiltInServerNorEmulatedSwitches() {
    noClasses()
        .that()
        .resideInAnyPackage("frond.controller..", "frond.openflow..")
        .and()
        .resideOutsideOfPackages(
            "frond.controller.server",
            "frond.controller.server.openflow",
            "frond.openflow.emulated..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "frond.controller.server.openflow", "frond.openflow.emulated..", "frond.emulator..")
        .check(FROND);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("frond.(**)").should().beFreeOfCycles().check(FROND);
  }

  @Test
  void routingApplicationSeesOnlyTheServices() {
    noClasses()
        .that()
        .resideInAnyPackage("frond.controller.api..", "frond.controller.app..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.netty..", "com.fasterxml..", "org.projectfloodlight..", "frond.openflow.wire..")
        .check(FROND);
  }

  /** Source.open and WholeFile report to the guard that keeps outputs off inputs. */
  @Test
  void filesAreOpenedOnlyWhereTheGuardSeesIt() {
    noClasses()
        .that()
        .resideOutsideOfPackages("frond.topologies.support", "frond.benchmarks")
        .and()
        .haveNameNotMatching(".*\\.(text\\.Source|Journal|FloodlightProcess)")
        .should()
        .callCodeUnitWhere(
            describe(
                "a file is opened",
                call -> OPENS_A_FILE.matcher(call.getTarget().getFullName()).find()))
        .check(FROND);
  }

  @Test
  void nullCheckerCoversEveryPackage() {
    assertThat(
            FROND.stream()
                .map(JavaClass::getPackage)
                .filter(found -> !found.isAnnotatedWith(NullMarked.class))
                .map(found -> found.getName())
                .distinct())
        .isEmpty();
  }
}
