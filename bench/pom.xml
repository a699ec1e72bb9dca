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

  <artifactId>rowkeep-bench</artifactId>
  <description>Benchmarks, each against a baseline timed in the same run.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowkeep</groupId>
      <artifactId>rowkeep-app</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowkeep</groupId>
      <artifactId>rowkeep-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel-reader</artifactId>
    </dependency>
    <dependency>
      <!-- To compile the hand-made MERGE, which runs on the Spark add-on's class path. -->
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql-api_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Baselines that the product does not ship. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <includeGroupIds>org.dhatim,org.apache.commons,commons-io</includeGroupIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
