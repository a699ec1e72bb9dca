package dev.rowkeep.engine.schedule.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.TestCertificate;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

class CourierTest {
  private static final Alert ALERT =
      Alert.of(
          "failed",
          Instant.EPOCH,
          new Alert.Details("shöp", List.of(), 1L, "No column '<!channel> & co'.", "Restore it."));

  private final List<String> mails = new CopyOnWriteArrayList<>();
  @TempDir Path home;
  private SMTPServer server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.stop();
    }
  }

  @Test
  void signsAsTheStandardsOwnExampleDoes() {
    byte[] body = "{\"test\": 2432232314}".getBytes(StandardCharsets.UTF_8);
    assertThat(
            SignedWebhooks.signature(
                "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
                "msg_p5jXN8AQM9LWM0D4loKWxJek",
                1614265330,
                body))
        .isEqualTo("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    assertThatThrownBy(() -> SignedWebhooks.checkedSecret("whsec_c2hvcnQ="))
        .hasMessageContaining("24 to 64");
  }

  @Test
  void slackGetsUsersTextAsText() {
    try (LoopbackOrigin slack = new LoopbackOrigin()) {
      slack.serve(Answer.status(200));
      assertThat(
              send(new Target(Target.Kind.SLACK, slack.url("x"), "", "", List.of()), "127.0.0.1"))
          .isNull();
      assertThat(slack.requests().get(0).body()).contains("shöp", "&lt;!channel&gt; &amp; co");
    }
  }

  @Test
  void mailIsSentOnlyToAnAllowedServerThatTakesThePassword() {
    String address = "smtp://bot%40example.com@127.0.0.1:" + startMailServer(SMTPServer.port(0));
    assertThat(send(mail(address, "wrong"), "127.0.0.1").code()).isEqualTo(ErrorCode.ACCESS_DENIED);
    assertThat(send(mail(address, "right"), "").code()).isEqualTo(ErrorCode.ADDRESS_REFUSED);
    assertThat(send(mail(address.replace("smtp:", "smtps:"), "right"), "127.0.0.1").code())
        .isEqualTo(ErrorCode.UNREACHABLE);
    assertThat(mails).isEmpty();
    assertThat(send(mail(address, "right"), "127.0.0.1")).isNull();
    assertThat(mails)
        .singleElement()
        .asString()
        .contains(
            "To: a@example.com, b@example.com",
            "No column '<!channel> & co'.",
            "Subject: =?UTF-8?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"smtp", "smtps"})
  void mailOverTlsNeedsATrustedCertificateForTheServersName(String scheme) throws Exception {
    TestCertificate.create(home);
    SSLContext tls = TestCertificate.contextIn(home);
    SMTPServer.Builder builder = SMTPServer.port(0);
    int port =
        startMailServer(
            scheme.equals("smtp")
                ? builder.requireTLS().startTlsSocketFactory(tls)
                : builder.serverSocketFactory(tls));
    Target named = mail(scheme + "://bot%40example.com@127.0.0.1:" + port, "right");
    Target misnamed = mail(named.address().replace("127.0.0.1", "localhost"), "right");
    assertThat(send(named, "127.0.0.1").code()).isEqualTo(ErrorCode.CERTIFICATE);
    SSLContext usual = SSLContext.getDefault();
    SSLContext.setDefault(tls);
    try {
      assertThat(send(misnamed, "127.0.0.1/32").code()).isEqualTo(ErrorCode.CERTIFICATE);
      assertThat(mails).isEmpty();
      assertThat(send(named, "127.0.0.1")).isNull();
      assertThat(mails).hasSize(1);
    } finally {
      SSLContext.setDefault(usual);
    }
  }

  @Test
  void namesAreEncoded() {
    String address = "smtp://bot%40example.com@127.0.0.1:" + startMailServer(SMTPServer.port(0));
    List<String> to = List.of("\"Müller, Jörg\" <a@example.com>");

    send(
        new Target(Target.Kind.EMAIL, address, "right", "Büro 東京 <bot@example.com>", to),
        "127.0.0.1");

    assertThat(mails.get(0)).isASCII().contains("From: =?UTF-8?", "To: =?UTF-8?");
    assertThat(mails.get(0).lines().filter(line -> line.startsWith("From: ")))
        .map(line -> Target.mailbox(line.substring("From: ".length())).getPersonal())
        .containsExactly("Büro 東京");
  }

  @Test
  void aRecipientCannotAddAHeader() {
    Target target =
        new Target(
            Target.Kind.EMAIL,
            "smtp://127.0.0.1",
            "",
            "a@example.com",
            List.of("\"b\r\nBcc: c\" <b@example.com>"));
    assertThatThrownBy(target::check).hasMessageContaining("not an email address");
  }

  private static Target mail(String address, String password) {
    return new Target(
        Target.Kind.EMAIL,
        address,
        password,
        "Rowkeep <bot@example.com>",
        List.of("a@example.com", "b@example.com"));
  }

  private int startMailServer(SMTPServer.Builder builder) {
    server =
        builder
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .requireAuth()
            .authenticationHandlerFactory(
                new EasyAuthenticationHandlerFactory(
                    (user, password, context) -> {
                      if (!user.equals("bot@example.com") || !password.equals("right")) {
                        throw new LoginFailedException();
                      }
                    }))
            .messageHandler(
                (context, from, to, data) -> mails.add(new String(data, StandardCharsets.UTF_8)))
            .build();
    server.start();
    return server.getPortAllocated();
  }

  private Problem send(Target target, String allowed) {
    Settings settings =
        Settings.load(Map.of(Option.HOME, home.toString(), Option.ALLOW_HOSTS, allowed), Map.of());
    Secrets secrets = new Secrets(settings);
    target.check();
    try (GuardedHttp http = new GuardedHttp(settings)) {
      ChannelRecord channel =
          new ChannelRecord(
              1, null, secrets.encrypt(Json.write(new Channels.Targets(target, target))));
      return new Courier(secrets, http, Clock.systemUTC()).send(channel, ALERT).problem();
    }
  }
}
