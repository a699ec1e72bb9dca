package dev.rowkeep.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              "dev.rowkeep.spi", "dev.rowkeep.engine", "dev.rowkeep.connectors", "dev.rowkeep.app");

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
    forbid("dev.rowkeep.app..", "dev.rowkeep.engine.sql..", "java.sql..");
  }

  @Test
  void thereIsOneHttpClient() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.rowkeep.engine.http")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("okhttp3\\..*|java\\.net\\.http\\..*|java\\.net\\.(Http)?URLConnection")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.rowkeep.(**)").should().beFreeOfCycles().check(PRODUCT);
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
