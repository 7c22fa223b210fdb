package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.workload.Job;

/**
 * An order of transactions that lets one member of a cycle search it while the others give way. Any
 * order finds the cycle. By age, a regular ring of N would cost N squared messages; scrambled, it
 * costs about N log N.
 */
final class Rank {
  private Rank() {}

  static boolean isAbove(Job one, Job other) {
    return scrambled(one.number()) > scrambled(other.number());
  }

  /** One to one, since so is each of a product with an odd number and a shifted exclusive or. */
  private static int scrambled(int number) {
    int bits = number * 0x9E3779B1;
    return (bits ^ (bits >>> 15)) * 0x85EBCA6B;
  }
}
