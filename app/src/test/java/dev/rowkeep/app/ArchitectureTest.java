package dev.rowkeep.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.rowkeep.engine.base.sql.Breaker;
import dev.rowkeep.engine.sync.Syncs;
import dev.rowkeep.engine.sync.run.SyncRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              "dev.rowkeep.spi", "dev.rowkeep.engine", "dev.rowkeep.connectors", "dev.rowkeep.app");

  /** Each may use only those before it. */
  private static final List<String> ENGINE_ORDER =
      List.of(
          "base",
          "read",
          "store",
          "connection",
          "sync",
          "schedule",
          "history",
          "query",
          "output",
          "manage");

  @Test
  void enginePackagesBuildOnlyOnEarlierOnes() {
    for (int i = 0; i < ENGINE_ORDER.size(); i++) {
      Stream<String> later = ENGINE_ORDER.stream().skip(i + 1).map(ArchitectureTest::inEngine);
      forbid(
          inEngine(ENGINE_ORDER.get(i)),
          Stream.concat(Stream.of("dev.rowkeep.engine"), later).toArray(String[]::new));
    }
  }

  @Test
  void everyEnginePackageHasAPlaceInTheOrderAndSaysWhatItHolds() throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("../engine/src/main/java/dev/rowkeep/engine"))) {
      assertThat(entries.filter(Files::isDirectory))
          .allSatisfy(folder -> assertThat(folder.resolve("package-info.java")).exists())
          .map(folder -> folder.getFileName().toString())
          .containsExactlyInAnyOrderElementsOf(ENGINE_ORDER);
    }
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(PRODUCT.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  @Test
  void theSpiNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("..spi..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("..spi..", "java..", "javax.crypto..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void engineAndConnectorsMeetOnlyInTheApp() {
    forbid("dev.rowkeep.engine..", "dev.rowkeep.connectors..", "dev.rowkeep.app..");
    forbid("dev.rowkeep.connectors..", "dev.rowkeep.engine..", "dev.rowkeep.app..");
  }

  @Test
  void theAppWritesNoSqlAgainstTheStore() {
    noClasses()
        .that()
        .resideInAPackage("dev.rowkeep.app..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.rowkeep.engine.base.sql..", "java.sql..")
                .and(not(equivalentTo(Breaker.class))))
        .check(PRODUCT);
  }

  @Test
  void theAppSyncsOnlyThroughTheSchedulerSoThatEveryRunCanBeFollowedAndCancelled() {
    noClasses()
        .that()
        .resideInAPackage("dev.rowkeep.app..")
        .should()
        .callMethod(Syncs.class, "sync", SyncRequest.class, Consumer.class)
        .check(PRODUCT);
  }

  @Test
  void thereIsOneHttpClient() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.rowkeep.engine.base.http")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("okhttp3\\..*|java\\.net\\.http\\..*|java\\.net\\.(Http)?URLConnection")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.rowkeep.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static String inEngine(String name) {
    return "dev.rowkeep.engine." + name + "..";
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(PRODUCT);
  }
}
