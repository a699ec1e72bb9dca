package dev.rowkeep.app.matrix;

import dev.rowkeep.testkit.SeaweedServer;
import dev.rowkeep.testkit.SshServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A CSV file on a server. */
record RemoteOrigin(List<String> arguments, Path draft, Upload upload) implements Origin {
  /** Makes the saved file the one that the server has. */
  interface Upload {
    void send() throws Exception;
  }

  static Origin sftp(Path folder) {
    SshServer server = SshServer.shared();
    Path file = server.home().resolve(UUID.randomUUID() + ".csv");
    String address = "sftp://" + SshServer.USER + "@127.0.0.1:" + server.port() + file;
    // An old file is not waited for.
    AtomicLong minutes = new AtomicLong();
    return new RemoteOrigin(
        List.of(address, "--password", SshServer.PASSWORD),
        file,
        () ->
            Files.setLastModifiedTime(
                file, FileTime.from(minutes.incrementAndGet(), TimeUnit.MINUTES)));
  }

  static Origin s3(Path folder) {
    SeaweedServer server = SeaweedServer.shared();
    String bucket = server.newBucket();
    Path file = folder.resolve("a.csv");
    return new RemoteOrigin(
        List.of(
            "s3://" + bucket + "/a.csv",
            "--endpoint=" + server.endpoint(),
            "--access-key-id=" + SeaweedServer.ACCESS_KEY,
            "--secret-access-key=" + SeaweedServer.SECRET_KEY),
        file,
        () -> server.put(bucket, "a.csv", Files.readString(file)));
  }

  @Override
  public void hold(Content content) throws Exception {
    FileOrigin.delimited(",").save(draft, content);
    upload.send();
  }
}
