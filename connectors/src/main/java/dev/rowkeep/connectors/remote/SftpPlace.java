package dev.rowkeep.connectors.remote;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import com.jcraft.jsch.SftpProgressMonitor;
import dev.rowkeep.connectors.ssh.SshLogin;
import dev.rowkeep.connectors.ssh.SshSessions;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Watch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files of an SFTP server. A path with no slash at its start is in the user's own folder. */
final class SftpPlace implements FilePlace {
  private static final int READS_IN_FLIGHT = 64;
  private static final int DEEPEST = 100;

  private final SshLogin login;
  private final SourceContext context;
  private @Nullable Session session;
  private @Nullable ChannelSftp channel;
  private volatile long lastHeard;

  private interface Request<T> {
    T on(ChannelSftp sftp) throws SftpException, IOException;
  }

  SftpPlace(SshLogin login, SourceContext context) {
    this.login = login;
    this.context = context;
  }

  @Override
  public Optional<Entry> find(String path) {
    return asking(path, sftp -> stat(sftp, path).map(found -> entry(path, found)));
  }

  private static Optional<SftpATTRS> stat(ChannelSftp sftp, String path) throws SftpException {
    try {
      return Optional.of(sftp.stat(literal(path)));
    } catch (SftpException e) {
      if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private Entry entry(String path, SftpATTRS found) {
    if (found.isDir()) {
      return Entry.folder(path);
    }
    if (found.isFifo() || found.isChr() || found.isBlk() || found.isSock() || found.isLink()) {
      throw unreadable(
          path, "is not an ordinary file", "Put a saved file in its place, or remove it.");
    }
    Instant modified = Instant.ofEpochSecond(Integer.toUnsignedLong(found.getMTime()));
    return Entry.file(path, found.getSize(), modified, "");
  }

  @Override
  public List<Entry> list(String folder, Predicate<String> isWanted) {
    List<Entry> files = new ArrayList<>();
    String real = asking(folder, sftp -> sftp.realpath(folder.isEmpty() ? "." : folder));
    walk(folder, real, new HashSet<>(), p -> isWanted.test(p.substring(folder.length())), files);
    return files;
  }

  /** {@code above} has the real paths of the folders on the way, to which a link may lead back. */
  private void walk(
      String folder, String real, Set<String> above, Predicate<String> wants, List<Entry> files) {
    if (!above.add(real)) {
      return;
    }
    if (above.size() > DEEPEST) {
      throw unreadable(folder, "lies over " + DEEPEST + " folders deep", "Narrow the pattern.");
    }
    for (ChannelSftp.LsEntry item : asking(folder, sftp -> itemsIn(sftp, folder))) {
      String name = item.getFilename();
      String path = folder + name;
      if (name.equals(".") || name.equals("..") || !(wants.test(path) || wants.test(path + "/"))) {
        continue;
      }
      SftpATTRS own = item.getAttrs();
      SftpATTRS found = own.isLink() ? asking(path, sftp -> stat(sftp, path)).orElse(own) : own;
      if (found.isDir() && wants.test(path + "/")) {
        String inner = own.isLink() ? asking(path, sftp -> sftp.realpath(path)) : real + "/" + name;
        walk(path + "/", inner, above, wants, files);
      } else if (!found.isDir() && wants.test(path)) {
        files.add(entry(path, found));
      }
    }
    above.remove(real);
  }

  private List<ChannelSftp.LsEntry> itemsIn(ChannelSftp sftp, String folder) throws SftpException {
    List<ChannelSftp.LsEntry> items = new ArrayList<>();
    sftp.ls(
        folder.isEmpty() ? "." : literal(folder),
        item -> {
          lastHeard = System.nanoTime();
          items.add(item);
          return ChannelSftp.LsEntrySelector.CONTINUE;
        });
    return items;
  }

  @Override
  public void fetch(Entry file, Path target) {
    asking(
        file.path(),
        sftp -> {
          try (InputStream content = sftp.get(literal(file.path()), new Listener())) {
            context.http().save(content, file.size(), login.host(), target, context.progress());
          }
          return target;
        });
  }

  /** The library would take these as wildcards. */
  private static String literal(String path) {
    return path.replaceAll("[\\\\*?]", "\\\\$0");
  }

  @Override
  public String describe(String path) {
    return "sftp://" + login.server() + (path.startsWith("/") ? "" : "/~/") + path;
  }

  /** Its times are in whole seconds. */
  @Override
  public Duration quietTime() {
    return Duration.ofMillis(1200);
  }

  @Override
  public void close() {
    if (session != null) {
      session.disconnect();
    }
    session = null;
    channel = null;
  }

  /** A server may answer pings while its files hang, so silence is timed here. */
  private <T> T asking(String path, Request<T> request) {
    context.progress().checkCancelled();
    if (session == null || !session.isConnected()) {
      channel = null;
      session = SshSessions.open(login, context);
    }
    Session open = session;
    long patience = TimeUnit.MILLISECONDS.toNanos(open.getTimeout());
    lastHeard = System.nanoTime();
    Watch cancel = new Watch(context.progress(), open::disconnect);
    Watch silence = new Watch(() -> System.nanoTime() - lastHeard > patience, open::disconnect);
    try (cancel;
        silence) {
      return request.on(channel(open));
    } catch (SftpException | IOException | JSchException e) {
      throw failure(path, e, System.nanoTime() - lastHeard > patience);
    }
  }

  private ChannelSftp channel(Session open) throws JSchException {
    if (channel == null) {
      ChannelSftp opened = (ChannelSftp) open.openChannel("sftp");
      opened.setBulkRequests(READS_IN_FLIGHT);
      opened.connect(open.getTimeout());
      channel = opened;
    }
    return channel;
  }

  private RowkeepException failure(String path, Exception e, boolean fellSilent) {
    int status = e instanceof SftpException answer ? answer.id : ChannelSftp.SSH_FX_FAILURE;
    if (status == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
      return unreadable(
          path, "does not exist", "Check the path. One in the user's own folder starts with /~/.");
    }
    if (status == ChannelSftp.SSH_FX_PERMISSION_DENIED) {
      return unreadable(
          path, "may not be read", "Ask for %s to be let in.".formatted(login.user()));
    }
    close();
    context.progress().checkCancelled();
    if (fellSilent) {
      return new RowkeepException(
          ErrorCode.TIMED_OUT,
          "The server fell silent while %s was read.".formatted(describe(path)),
          "Sync again later, or raise ROWKEEP_STALL_TIMEOUT if it is always this slow.");
    }
    if (e instanceof JSchException) {
      return new RowkeepException(
          ErrorCode.UNREACHABLE,
          "%s let %s sign in, but gave no SFTP.".formatted(login.server(), login.user()),
          "Ask its owner to turn SFTP on for this user.");
    }
    return new RowkeepException(
        ErrorCode.CUT_SHORT,
        "The read of %s was cut short.".formatted(describe(path)),
        "Sync again.");
  }

  private RowkeepException unreadable(String path, String why, String fix) {
    return new RowkeepException(ErrorCode.FILE_UNREADABLE, describe(path) + " " + why + ".", fix);
  }

  private final class Listener implements SftpProgressMonitor {
    @Override
    public void init(int direction, String from, String to, long size) {}

    @Override
    public boolean count(long bytes) {
      lastHeard = System.nanoTime();
      return true;
    }

    @Override
    public void end() {}
  }
}
