<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rowkeep</groupId>
    <artifactId>rowkeep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowkeep-app</artifactId>
  <description>The command line, and the wiring of engine and connectors.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowkeep</groupId>
      <artifactId>rowkeep-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowkeep</groupId>
      <artifactId>rowkeep-connectors</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowkeep</groupId>
      <artifactId>rowkeep-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
