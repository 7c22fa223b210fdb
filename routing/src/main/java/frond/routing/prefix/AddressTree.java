package frond.routing.prefix;

import java.util.Arrays;

/**
 * A binary tree whose leaves are the destinations in the order of their labels. The way down to a
 * leaf spells the prefix of its block of addresses, so the blocks fill the address space.
 */
final class AddressTree {
  private final int bits;
  private final int[] addresses; // each leaf's first address, ascending

  private AddressTree(int bits, int[] addresses) {
    this.bits = bits;
    this.addresses = addresses;
  }

  static int bitsFor(int leaves) {
    return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, leaves - 1)));
  }

  /** Each leaf's address is its number, except that the last few take up what is left over. */
  static AddressTree dense(int leaves) {
    return padded(new int[leaves], bitsFor(leaves));
  }

  /**
   * Splits each range of leaves at its boundary of highest rank, as far as the bits allow. Bits
   * that no address needs are left off.
   *
   * @param ranks the rank of the boundary between each leaf and the one before it
   */
  static AddressTree padded(int[] ranks, int bits) {
    AddressTree tree = new AddressTree(bits, new int[ranks.length]);
    tree.assign(ranks, 0, ranks.length, 0, bits);
    int used =
        Arrays.stream(tree.addresses).reduce(1 << (bits - 1), (all, address) -> all | address);
    int spare = Integer.numberOfTrailingZeros(used);
    return new AddressTree(
        bits - spare, Arrays.stream(tree.addresses).map(address -> address >> spare).toArray());
  }

  private void assign(int[] ranks, int from, int to, int address, int bitsLeft) {
    if (to - from <= 1) {
      Arrays.fill(addresses, from, to, address);
      return;
    }
    int half = 1 << (bitsLeft - 1);
    int even = from + Integer.highestOneBit(to - from - 1);
    int split = even;
    for (int at = Math.max(from + 1, to - half); at <= Math.min(to - 1, from + half); at++) {
      boolean nearer = Math.abs(at - even) < Math.abs(split - even);
      if (ranks[at] > ranks[split] || (ranks[at] == ranks[split] && nearer)) {
        split = at;
      }
    }
    assign(ranks, from, split, address, bitsLeft - 1);
    assign(ranks, split, to, address + half, bitsLeft - 1);
  }

  int bits() {
    return bits;
  }

  int leafCount() {
    return addresses.length;
  }

  /** The leaf whose block starts at an address. */
  int leafAt(int address) {
    return Arrays.binarySearch(addresses, address);
  }

  int address(int leaf) {
    return addresses[leaf];
  }

  /** The first leaf of the right child of the subtree of two or more leaves {@code [from, to)}. */
  int split(int from, int to, int depth) {
    return Arrays.binarySearch(addresses, from, to, addresses[from] + (1 << (bits - depth - 1)));
  }
}
