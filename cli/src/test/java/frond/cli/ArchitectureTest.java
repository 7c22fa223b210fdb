package frond.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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

  private static final Pattern OPENS_A_FILE =
      Pattern.compile(
          "\\.Files\\.(new\\w+(Stream|Reader|Writer|Channel)|read(All|String)|lines|write|copy|move)|FileChannel\\.open"
              + "|java\\.io\\.File\\w+\\.<init>\\(java\\.(lang\\.String|io\\.File\\b)");

  @Test
  void modulesUseOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("cli")
        .definedBy("frond.cli..")
        .layer("controller")
        .definedBy("frond.controller..")
        .layer("emulator")
        .definedBy("frond.emulator..")
        .layer("routing")
        .definedBy("frond.routing..")
        .layer("plan")
        .definedBy("frond.plan..")
        .layer("protocols")
        .definedBy("frond.protocols..")
        .layer("topologies")
        .definedBy("frond.topologies..")
        .whereLayer("topologies")
        .mayNotAccessAnyLayer()
        .whereLayer("protocols")
        .mayOnlyAccessLayers("topologies")
        .whereLayer("plan")
        .mayOnlyAccessLayers("topologies")
        .whereLayer("routing")
        .mayOnlyAccessLayers("plan", "protocols", "topologies")
        .whereLayer("emulator")
        .mayOnlyAccessLayers("routing", "plan", "protocols", "topologies")
        .whereLayer("controller")
        .mayOnlyAccessLayers("emulator", "routing", "plan", "topologies")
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
        .resideInAnyPackage("io.netty..", "com.fasterxml..", "org.projectfloodlight..")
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
