package dev.rowkeep.spi;

/**
 * An S3 bucket, and how to sign in to it.
 *
 * @param endpoint the address of a compatible store; empty for Amazon's own
 */
public record BucketAccess(String bucket, String endpoint, String region, Signer signer) {
  /** Whose credentials sign the requests. */
  public sealed interface Signer {}

  /** For a public bucket. */
  public record Nobody() implements Signer {}

  /**
   * This machine's role, profile or variables. A connector that asks for them must say that it
   * {@link Connector#reachesThisMachine}.
   */
  public record Machine() implements Signer {}

  /** {@code token} is empty unless the keys are temporary. */
  public record Keys(String id, String secret, String token) implements Signer {
    @Override
    public String toString() {
      return "Keys";
    }
  }
}
