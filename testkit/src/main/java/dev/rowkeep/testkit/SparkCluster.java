package dev.rowkeep.testkit;

import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real standalone Spark master and two workers of one core each, on loopback. */
public final class SparkCluster implements AutoCloseable {
  private static final int WORKERS = 2;

  /** What a Spark installation has too, but the add-on keeps among Rowkeep's own libraries. */
  private static final String SHARED_LIBRARIES =
      "(jackson-(core|databind|annotations)|commons-(lang3|text|io|codec|compress)|slf4j-api"
          + "|log4j-api|zstd-jni)-.*";

  private final Path home;
  private final Path addOn;
  private final List<Process> processes = new ArrayList<>();
  private final int port;

  /**
   * @param addOn Rowkeep's built Spark add-on. The workers get Spark's jars from it, and none of
   *     Rowkeep's or Iceberg's: a driver must send those.
   * @param home an empty folder for the installation and its logs
   */
  public SparkCluster(Path addOn, Path home) throws IOException, InterruptedException {
    this.addOn = addOn;
    this.home = home;
    Files.createDirectories(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    link(addOn.resolve("jars"), ".*");
    link(addOn.resolve("lib"), SHARED_LIBRARIES);
    port = ServerProcess.freePorts(1).get(0);
    start("master", "master.Master", "--port", "" + port);
    awaitMaster();
    for (int i = 0; i < WORKERS; i++) {
      String work = home.resolve("work" + i).toString();
      start(
          "worker" + i,
          "worker.Worker",
          "--cores",
          "1",
          "--memory",
          "2g",
          "--work-dir",
          work,
          master());
    }
  }

  public String master() {
    return "spark://127.0.0.1:" + port;
  }

  /** The executors that the workers have running. */
  public List<ProcessHandle> executors() {
    return processes.stream()
        .flatMap(Process::children)
        .filter(child -> commandLine(child).contains("CoarseGrainedExecutorBackend"))
        .toList();
  }

  /** As other users of the machine can see it; empty once the process has gone. */
  public static String commandLine(ProcessHandle process) {
    try {
      // The JDK's own answer is cut off after one page.
      return Files.readString(Path.of("/proc/" + process.pid(), "cmdline")).replace('\0', ' ');
    } catch (IOException gone) {
      return "";
    }
  }

  private void link(Path folder, String names) throws IOException {
    try (Stream<Path> jars = Files.list(folder)) {
      for (Path jar : jars.filter(jar -> jar.getFileName().toString().matches(names)).toList()) {
        Files.createSymbolicLink(home.resolve("jars").resolve(jar.getFileName()), jar);
      }
    }
  }

  private void start(String name, String role, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + addOn.resolve("driver.options"),
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + File.separator + "*",
                "org.apache.spark.deploy." + role,
                "--host",
                "127.0.0.1",
                "--webui-port",
                "0"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(home.resolve(name + ".log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                home.resolve("local").toString()));
    processes.add(builder.start());
  }

  private void awaitMaster() throws IOException, InterruptedException {
    while (true) {
      try {
        new Socket(java.net.InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        if (processes.get(0).waitFor(100, TimeUnit.MILLISECONDS)) {
          throw new IOException(
              "The master ended: " + Files.readString(home.resolve("master.log")), notYet);
        }
      }
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> executors = executors();
    processes.forEach(process -> process.destroyForcibly().onExit().join());
    executors.forEach(ProcessHandle::destroyForcibly);
    executors.forEach(executor -> executor.onExit().join());
  }
}
