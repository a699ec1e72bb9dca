package dev.rowkeep.connectors.remote;

import dev.rowkeep.connectors.file.FileSource;
import dev.rowkeep.connectors.ssh.SshLogin;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Files on an SFTP server. */
public final class SftpConnector implements Connector {
  private static final String SCHEME = "sftp://";
  private static final Setting PASSWORD =
      Setting.of("password", Setting.Kind.SECRET, "The password, if the address has none.");

  @Override
  public String kind() {
    return "sftp";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  @Override
  public String example() {
    return SCHEME + "user@files.example.com/stock/*.csv";
  }

  @Override
  public List<Setting> settings() {
    return List.of(PASSWORD, SshLogin.KEY, SshLogin.PASSPHRASE, SshLogin.HOST_KEY);
  }

  @Override
  public Set<String> usualSettings() {
    return Set.of(
        PASSWORD.name(),
        SshLogin.KEY.name(),
        SshLogin.PASSPHRASE.name(),
        FileChoice.SETTING.name());
  }

  @Override
  public Map<String, Prompt> prompts() {
    return Map.of(
        Prompt.ADDRESS,
        new Prompt(
            "Address", "Your user name, the server, and a file, a folder or a pattern.", example()),
        SshLogin.KEY.name(),
        new Prompt("Private key", "In place of a password.", ""));
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public List<String> destination(SourceConfig config) {
    return List.of(config.address(), config.get(SshLogin.HOST_KEY.name()).orElse(""));
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    String[] halves = config.address().substring(SCHEME.length()).split("/", 2);
    // A user's name may be an email address, and a password may hold anything.
    int at = Math.max(0, halves[0].lastIndexOf('@'));
    String[] account = halves[0].substring(0, at).split(":", 2);
    String password = PASSWORD.name();
    SshLogin login =
        SshLogin.parse(
            Urls.decode(account[0]) + halves[0].substring(at),
            "sftp://USER@HOST/PATH or sftp://USER@HOST:PORT/PATH",
            PASSWORD,
            account.length == 2 && config.get(password).isEmpty()
                ? config.with(password, Urls.decode(account[1]))
                : config);
    String path = halves.length == 1 ? "/~" : "/" + Urls.decode(halves[1]);
    return new FileSource(
        new SftpPlace(login, context), path.replaceFirst("^/~(/|$)", ""), config, context);
  }
}
